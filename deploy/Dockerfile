# From the root of the checkout: docker build --file deploy/Dockerfile --tag overbear .

FROM python:3.11-slim-bookworm AS build
WORKDIR /source
RUN python -m venv /opt/overbear
COPY requirements/run.txt requirements/
RUN /opt/overbear/bin/pip install --no-cache-dir --requirement requirements/run.txt
COPY . .
RUN /opt/overbear/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
# The private store of a container that is given no OVERBEAR_REDIS_URL.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends redis-server \
 && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data overbear \
 && install --directory --owner overbear --group overbear --mode 700 /data
COPY --from=build /opt/overbear /opt/overbear
ENV PATH=/opt/overbear/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    OVERBEAR_HOST=0.0.0.0 \
    OVERBEAR_PORT=8765 \
    OVERBEAR_DATA_DIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD python -c "import os, urllib.request as web; web.urlopen('http://127.0.0.1:' + os.environ['OVERBEAR_PORT'] + '/healthz')"
ENTRYPOINT ["overbear"]
CMD ["serve", "--no-open"]
