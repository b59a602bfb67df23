# Redis, two servers, and Caddy for HTTPS. Put DOMAIN and OVERBEAR_HOST_KEY in a .env beside this file:
# see docs/deployment.md.

name: overbear

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    OVERBEAR_REDIS_URL: redis://redis:6379/0
    OVERBEAR_HOST_KEY: ${OVERBEAR_HOST_KEY:?set it to a long random string}
    OVERBEAR_PUBLIC_URL: https://${DOMAIN:?set it to the name of this site}${BASE_PATH:-}
    OVERBEAR_PUBLIC: ${OVERBEAR_PUBLIC:-false}
    # Docker's private ranges. The servers publish no port, so Caddy alone calls from there.
    OVERBEAR_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    redis:
      condition: service_healthy
  networks: [front, store]
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits: &many-connections
    nofile: 131072

services:
  server-1: *server
  server-2: *server

  redis:
    image: redis:8
    # An acknowledged command is on disk, and no fight is evicted.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --aof-load-truncated, "no",
              --maxmemory-policy, noeviction, --save, ""]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 5m
    networks: [store]
    restart: unless-stopped
    volumes:
      - fights:/data

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
      BASE_PATH: ${BASE_PATH:-}
      UPSTREAMS: server-1:8765 server-2:8765
    depends_on: [server-1, server-2]
    networks: [front]
    ports: ["80:80", "443:443", "443:443/udp"]
    restart: unless-stopped
    ulimits: *many-connections
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  front:
  # Redis has no password, so only the servers may reach it.
  store:
    internal: true

volumes:
  fights:
  certificates:
