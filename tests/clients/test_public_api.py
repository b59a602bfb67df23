"""What docs/python-client.md promises. Changing a line needs an upgrade step in the changelog."""

import asyncio
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import overbear_clients
import overbear_domain
from overbear_clients import (
    Campaign,
    CampaignLink,
    CampaignLinks,
    Disconnected,
    Link,
    Links,
    Refused,
    Table,
    Update,
    create,
    create_campaign,
    download,
    forecast,
    join,
    join_campaign,
    upload,
)
from overbear_domain import Skirmish

ROOT = Path(__file__).parents[2]

FUNCTIONS = {
    create: (
        "async (server, rules=None, *, sample=None, name=None, options=None, prepared=True, key=None,"
        " patience=60)"
    ),
    join: "(link, name=None, *, watch=False, witness=True, device=None, patience=60, on_status=None)",
    forecast: "async (skirmish, fights=1000, *, seconds=None, cores=None, on_progress=None)",
    download: "async (link, format='jsonl', *, public=False, on_progress=None)",
    upload: "async (link, content, *, portrait=False)",
    create_campaign: "async (server, name=None, *, fight=None, key=None, patience=60)",
    join_campaign: "(link, name=None, *, watch=False, device=None, patience=60, on_status=None)",
    Link: "(base, fight, token)",
    CampaignLink: "(base, campaign, token)",
    Skirmish: "(rules, *, options=None, seed=None)",
}
VALUE = "a value"
MEMBERS = {
    Link: {"base": VALUE, "fight": VALUE, "token": VALUE, "parse": "(link)"},
    Links: dict.fromkeys(["gm", "player", "spectator"], VALUE),
    Update: dict.fromkeys(["seq", "hash", "time", "events", "reset", "warning"], VALUE),
    Table: {
        **dict.fromkeys(
            ["view", "seq", "hash", "role", "seat", "online", "link", "status", "evidence"], VALUE
        ),
        "command": "async (self, command, *, rolls=None, seen=None, turn='this', id=None)",
        "moves": "async (self, actor)",
        "odds": "async (self, command)",
        "chances": "async (self)",
        "forecast": (
            "async (self, fights=1000, *, seconds=None, at=None, seed=None, party=False, on_progress=None)"
        ),
        "request": "async (self, type, *, id=None, **fields)",
        "until": "async (self, holds)",
        "updates": "(self)",
        "history": "(self, after=0)",
    },
    CampaignLink: {
        "base": VALUE,
        "campaign": VALUE,
        "token": VALUE,
        "parse": "(link)",
        "to": "(self, fight)",
    },
    CampaignLinks: dict.fromkeys(["gm", "player", "spectator"], VALUE),
    Campaign: {
        **dict.fromkeys(["view", "seq", "hash", "role", "seat", "online", "link", "status"], VALUE),
        "evidence": VALUE,
        "command": "async (self, command, *, id=None)",
        "prepare": "async (self, rules=None, *, sample=None, name=None, options=None, combatants=None)",
        "begin": "async (self, fight, party=None)",
        "fights": "(self)",
        "request": "async (self, type, *, id=None, **fields)",
        "until": "async (self, holds)",
        "updates": "(self)",
        "history": "(self, after=0)",
    },
    Skirmish: {
        "view": VALUE,
        "seed": VALUE,
        "command": "(self, command, *, rolls=None)",
        "moves": "(self, actor)",
        "odds": "(self, command)",
        "forecast": "(self, fights=1000)",
    },
}


def shape(member):
    """How it is called, without its types."""
    if not callable(member):
        return VALUE
    parameters = [
        each.replace(annotation=each.empty) for each in inspect.signature(member).parameters.values()
    ]
    return f"{'async ' if inspect.iscoroutinefunction(member) else ''}{inspect.Signature(parameters)}"


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_packages_export_these_names_and_no_others():
    assert overbear_domain.__all__ == ["Refused", "Skirmish"]
    assert set(overbear_clients.__all__) == {
        *("create", "join", "download", "forecast", "upload"),
        *("create_campaign", "join_campaign", "Campaign", "CampaignLink", "CampaignLinks"),
        *("Link", "Links", "Table", "Update", "Refused", "Disconnected"),
    }


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_a_function_keeps_its_arguments(function):
    assert shape(function) == FUNCTIONS[function]


@pytest.mark.parametrize("kind", MEMBERS, ids=lambda kind: kind.__name__)
def test_a_class_has_these_members_and_no_others(kind):
    assert {name: shape(getattr(kind, name)) for name in dir(kind) if name[0] != "_"} == MEMBERS[kind]


def test_the_client_and_the_library_raise_one_kind_of_refusal():
    with pytest.raises(Refused) as raised:
        Skirmish("hex").command({"do": "roll", "dice": "d8"}, rolls=[])
    refused = raised.value
    assert (refused.code, refused.message, refused.sides) == ("needs_roll", "Roll a d8.", 8)
    assert str(refused) == refused.message


def test_a_lost_connection_is_a_connection_error_with_a_close_code():
    lost = Disconnected("The fight has been deleted.", 4004)
    assert (isinstance(lost, ConnectionError), lost.code) == (True, 4004)


def test_the_client_does_not_load_the_rules():
    listing = "import sys, overbear_clients; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", listing], capture_output=True, text=True).stdout.split()
    assert "overbear_domain.refusal" in loaded
    assert "overbear_domain.rulesets.registry" not in loaded


def test_the_readmes_example_is_the_manuals():
    assert examples("README.md") == examples("docs/python-client.md")[:1]


async def test_an_answer_comes_without_its_envelope(duel):
    async with join(duel.gm) as gm:
        assert await gm.request("ping") == {}


async def pass_for_the_foes(gm):
    while True:
        await gm.until(lambda view: view["turn"] == "foes")
        await gm.command({"do": "end_turn"})


async def test_the_manuals_bot_wins_a_fight_that_it_cannot_lose(duel):
    async with join(duel.gm) as gm:
        await gm.command({"do": "edit", "actor": "dray", "set": {"hp": 1}})
        await gm.command({"do": "start", "order": ["party", "foes"]})
        arguments = [sys.executable, "-c", examples("docs/python-client.md")[1], str(duel.player), "caitlyn"]
        passing = asyncio.create_task(pass_for_the_foes(gm))
        ran = await asyncio.to_thread(subprocess.run, arguments, capture_output=True, text=True)
        passing.cancel()
    assert ran.stdout == "Victor: party\n", ran.stderr
