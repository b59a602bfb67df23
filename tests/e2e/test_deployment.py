"""What the compose file, the image and the systemd unit say, run as plain processes."""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest
import typer.main
import yaml

from overbear_clients import Link, join
from overbear_clients.cli import app
from tests.support.example import drive_dray_back, set_up_the_example
from tests.support.programs import free_port
from tests.support.proxies import DEPLOY, caddy
from tests.support.redis import RedisServer
from tests.support.serving import HOST_KEY, Server


def compose_services(dot_env: dict[str, str]) -> dict:
    """The services, with ${NAME}, ${NAME:-default} and ${NAME:?why it is needed} filled in."""

    def fill(variable: re.Match[str]) -> str:
        name, sign, default = variable.groups()
        return dot_env.get(name, default) if sign == "-" else dot_env[name]

    pattern = re.compile(r"\$\{(\w+)(?::([-?])(.*?))?\}")
    services = yaml.load((DEPLOY / "compose.yaml").read_text(), yaml.BaseLoader)["services"]
    for name, service in services.items():
        services[name] = service | {
            "environment": {
                key: pattern.sub(fill, text) for key, text in service.get("environment", {}).items()
            }
        }
    return services


async def test_the_compose_topology_plays_a_fight_and_outlives_any_one_process(
    serve: Callable[..., Server], tmp_path: Path, monkeypatch: pytest.MonkeyPatch
):
    port = free_port()
    services = compose_services({"DOMAIN": f"localhost:{port}", "OVERBEAR_HOST_KEY": HOST_KEY})
    with RedisServer(tmp_path / "redis", *services["redis"]["command"][1:], durable=False) as redis:
        first, second = (
            serve(
                store=None,
                host_key=None,
                env=services[name]["environment"] | {"OVERBEAR_REDIS_URL": redis.url},
            )
            for name in ("server-1", "server-2")
        )
        variables = services["caddy"]["environment"]
        for name, server in (("server-1", first), ("server-2", second)):
            variables["UPSTREAMS"] = variables["UPSTREAMS"].replace(
                f"{name}:8765", f"127.0.0.1:{server.port}"
            )
        assert re.fullmatch(r"127\.0\.0\.1:\d+ 127\.0\.0\.1:\d+", variables["UPSTREAMS"])

        with caddy(tmp_path / "caddy", port, variables) as authority:
            monkeypatch.setenv("SSL_CERT_FILE", str(authority))
            links = await set_up_the_example(f"https://localhost:{port}", HOST_KEY)
            await drive_dray_back(links.gm, links.spectator)

            async with join(links.gm) as gm:
                before = gm.seq
                for process in (first, second, redis):
                    process.kill9()
                    if process is redis:
                        redis.start()
                    await gm.command({"do": "say", "text": "Still here."})
                    if process is not redis:
                        process.start()
                assert gm.seq == before + 3

            for server in (first, second):
                async with join(Link(server.url, links.spectator.fight, links.spectator.token)) as spectator:
                    assert spectator.hash == gm.hash


def test_the_images_health_check_follows_the_store(redis_server: RedisServer, serve: Callable[..., Server]):
    (script,) = re.findall(r'CMD python -c "(.*)"', (DEPLOY / "Dockerfile").read_text())
    server = serve(redis_url=redis_server.url)

    def health_check() -> int:
        environment = {"OVERBEAR_PORT": str(server.port)}
        return subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True).returncode

    assert health_check() == 0
    redis_server.kill9()
    assert health_check() == 1


@pytest.mark.parametrize("file", ["Dockerfile", "compose.yaml", "overbear.service", "../docs/deployment.md"])
def test_every_variable_that_a_deployment_sets_is_one_that_serve_reads(file: str):
    options = typer.main.get_command(app).commands["serve"].params
    named = set(re.findall(r"OVERBEAR_[A-Z_]+", (DEPLOY / file).read_text(encoding="utf-8")))
    assert named and named <= {option.envvar for option in options}
