"""A server under `--share`, with the stand-in for cloudflared first on its PATH."""

import json
import os
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

from tests.support import stand_in_tunnel
from tests.support.programs import search_path
from tests.support.raw_client import RawClient, fetch
from tests.support.serving import Server


def install_stand_in(folder: Path) -> dict[str, str]:
    """Gives the variables with which a server finds it."""
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / "cloudflared"
    program.write_text(f"#!{sys.executable}\n{Path(stand_in_tunnel.__file__).read_text()}")
    program.chmod(0o700)
    return {"PATH": f"{folder}{os.pathsep}{search_path()}", "STAND_IN_FOLDER": str(folder)}


class Entrance:
    """The far end of the stand-in's latest tunnel. Its host name is only ever sent as a header."""

    def __init__(self, folder: Path) -> None:
        run = json.loads((folder / "run.json").read_text())
        self.pid, self.host, self.port, self.variables = (
            run["pid"],
            run["host"],
            run["port"],
            run["variables"],
        )
        self.address = f"https://{self.host}"

    def connect(self, **headers: str) -> RawClient:
        return RawClient(
            SimpleNamespace(ws_url=f"ws://{self.host}/ws"),
            sock=socket.create_connection(("127.0.0.1", self.port)),
            origin=headers.pop("Origin", self.address),
            additional_headers={name.replace("_", "-"): value for name, value in headers.items()},
        )

    def fetch(self, path: str):
        return fetch(self, path, Host=self.host)


class SharedServer(Server):
    def __init__(self, folder: Path, *flags: str, env: dict[str, str] | None = None, **options) -> None:
        self.stand_in = folder / "stand-in"
        variables = install_stand_in(self.stand_in) | (env or {})
        super().__init__(folder, "--share", *flags, env=variables, **options)

    @property
    def entrance(self) -> Entrance:
        return Entrance(self.stand_in)
