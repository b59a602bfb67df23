"""The manual's links lead somewhere, the files that it names exist, and its reference leaves nothing out."""

import re
from pathlib import Path
from typing import get_args
from unittest.mock import Mock

import pytest
import typer.main

from overbear_clients.cli import app
from overbear_domain.campaign.model.commands import CampaignCommand
from overbear_domain.fight.model.commands import CommonCommand
from overbear_server.http.routes import new_app
from overbear_server.wire.requests import Request

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
SOURCES = ["", "server/overbear_server", "domain/overbear_domain", "clients/overbear_clients"]
SERVERS_OWN = {"seat", "join_side", "note_device", "rechain", "stop_bots", "import"}
"""Commands that no client sends."""

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)$", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_every_link_within_the_project_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


@each_page
def test_every_python_file_that_is_named_with_its_folder_exists(page):
    names = re.findall(r"`(\w+/[\w/]+\.py)`", page.read_text("utf-8"))
    assert [name for name in names if not any((ROOT / source / name).exists() for source in SOURCES)] == []


def text_of(*names):
    return "".join((ROOT / "docs" / name).read_text("utf-8") for name in names)


@pytest.mark.parametrize(
    "union", [Request, CommonCommand, CampaignCommand], ids=["requests", "a fight's", "a campaign's"]
)
def test_the_protocol_has_every_request_and_command(union):
    text = text_of("protocol.md", "campaign-protocol.md")
    tags = {kind.__struct_config__.tag for kind in get_args(union)}
    assert {tag for tag in tags - SERVERS_OWN if f"`{tag}`" not in text} == set()


def test_the_protocol_has_every_field_of_a_request_in_its_row():
    lines = text_of("protocol.md", "campaign-protocol.md").splitlines()
    for kind in get_args(Request):
        tag = kind.__struct_config__.tag
        rows = "".join(line for line in lines if line.startswith("|") and f"`{tag}`" in line)
        missing = [name for name in kind.__struct_encode_fields__ if name != "id" and f"`{name}`" not in rows]
        assert missing == [], tag


def test_the_protocol_has_every_route():
    text = text_of("protocol.md")
    for route in new_app(Mock(), Mock()).routes:
        # A campaign's uploads are a fight's under another path, and are listed as those.
        path = route.path.replace("/c/{stream}", "/f/{stream}")
        assert re.search(r"[` ]" + re.sub(r"{.*?}", "[A-Z.]+", path) + "`", text), path


def test_the_manual_has_every_command_and_option_of_the_command_line():
    manual = text_of(*(page.name for page in ROOT.glob("docs/*.md")))
    for name, command in typer.main.get_command(app).commands.items():
        assert f"`{name}" in text_of("cli.md")
        text = text_of("hosting.md") if name == "serve" else manual
        options = [each.opts for each in command.params if each.opts[0].startswith("-")]
        assert [spellings for spellings in options if not any(each in text for each in spellings)] == []
