"""The shipped Caddy and nginx files, running on loopback."""

import socket
import ssl
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from tests.support.programs import ROOT, require, wait_until
from tests.support.serving import clean_environment

DEPLOY = ROOT / "deploy"

# Certificates come from an authority that lives in the test's folder and that nothing else is told to trust.
_CADDY_ON_LOOPBACK = """{{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
    storage file_system "{folder}/storage"
}}
import "{shipped}"
"""
_NGINX_ON_LOOPBACK = """daemon off;
master_process off;
user {user} {group};
pid nginx.pid;
error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        location ~ \\.(css|js)$ {{ return 418; }}  # The site's own rule, which must not take our files.
        include overbear.conf;
    }}
}}
"""


@contextmanager
def caddy(folder: Path, port: int, variables: Mapping[str, str]) -> Iterator[Path]:
    """Runs deploy/Caddyfile, whose DOMAIN must be localhost:`port`. Gives the certificate to trust."""
    folder.mkdir()
    (folder / "Caddyfile").write_text(_CADDY_ON_LOOPBACK.format(folder=folder, shipped=DEPLOY / "Caddyfile"))
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    authority = folder / "storage" / "pki" / "authorities" / "local" / "root.crt"
    with _listening([require("caddy"), "run"], folder, port, homes | dict(variables)):
        # Caddy listens before it has its certificate.
        wait_until(lambda: _shakes_hands(port, authority), "Caddy's certificate")
        yield authority


@contextmanager
def nginx(folder: Path, port: int, changes: Mapping[str, str]) -> Iterator[None]:
    """Runs deploy/nginx.conf in a plain site, with each key of `changes` replaced by its value."""
    shipped = (DEPLOY / "nginx.conf").read_text()
    for old, new in changes.items():
        assert old in shipped
        shipped = shipped.replace(old, new)
    folder.mkdir()
    (folder / "overbear.conf").write_text(shipped)
    site = _NGINX_ON_LOOPBACK.format(port=port, user=folder.owner(), group=folder.group())
    (folder / "nginx.conf").write_text(site)
    with _listening(
        [require("nginx"), "-e", "stderr", "-p", str(folder), "-c", "nginx.conf"], folder, port, {}
    ):
        yield


@contextmanager
def _listening(
    command: Sequence[str], folder: Path, port: int, variables: Mapping[str, str]
) -> Iterator[None]:
    log = folder / "proxy.log"

    def accepts() -> bool:
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with log.open("wb") as output:
        environment = clean_environment() | dict(variables)
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        wait_until(accepts, "the proxy to listen")
        yield
    finally:
        process.kill()
        process.wait()


def _shakes_hands(port: int, authority: Path) -> bool:
    try:
        tls = ssl.create_default_context(cafile=authority)
        with tls.wrap_socket(socket.socket(), server_hostname="localhost") as probe:
            probe.connect(("127.0.0.1", port))
    except OSError:
        return False
    return True
