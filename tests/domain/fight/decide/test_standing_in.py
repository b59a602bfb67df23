"""A bot plays for an absent player, who keeps his combatant."""

import pytest

from overbear_domain.analysis.bots import bot_command
from overbear_domain.fight.model.commit import Step
from overbear_domain.rulesets.registry import samples
from tests.support.fight import FightDriver
from tests.support.hex import caitlyn, combatant, dray


@pytest.fixture
def table():
    table = FightDriver("hex", caitlyn(), combatant("hob", "party", "0101"), dray())
    table.seat("Ann", "caitlyn")
    table.seat("Bo", "hob")
    return table


@pytest.mark.parametrize("lender", ["p1", "gm"])
@pytest.mark.parametrize("taker", ["p1", "gm"])
def test_the_player_or_the_gm_hands_over_and_either_takes_back(table, lender, taker):
    table.do("stand_in", seat=lender, actor="caitlyn")

    assert table.events(None)[0]["text"] == "A bot plays Caitlyn for Ann."
    assert (table["caitlyn"]["seat"], table["caitlyn"]["stand_in"]) == ("p1", True)
    assert "hp" in table.view(None)["combatants"]["caitlyn"]
    assert table.view("p1")["choices"] == {}
    assert "Take over" in table.refuses("end_turn", seat="p1", actor="caitlyn").message
    assert bot_command(table.fight)["actor"] == "caitlyn"

    table.do("stand_in", seat=taker, actor="caitlyn", bot=False)

    assert "stand_in" not in table["caitlyn"]
    assert list(table.view("p1")["choices"]) == ["caitlyn"]
    assert bot_command(table.fight) is None
    assert table.refuses("end_turn", seat="bot", actor="caitlyn").code == "forbidden"


def test_nobody_else_hands_over_takes_back_or_picks_him(table):
    assert table.refuses("stand_in", seat="p2", actor="caitlyn").code == "forbidden"
    assert "No player has Dray" in table.refuses("stand_in", actor="dray").message
    table.do("offer", actor="caitlyn").do("stand_in", actor="caitlyn")

    for seat in ("p2", "bot"):
        assert table.refuses("stand_in", seat=seat, actor="caitlyn", bot=False).code == "forbidden"
    assert table.refuses("claim", seat="p2", actor="caitlyn").code == "forbidden"
    assert "already" in table.refuses("stand_in", actor="caitlyn").message


@pytest.mark.parametrize(
    "change",
    [
        {"do": "assign", "actor": "caitlyn", "seat": "p2"},
        {"do": "assign", "actor": "caitlyn", "seat": "gm"},
        {"do": "offer", "actor": "caitlyn", "free": True},
        {"do": "unseat", "seat": "p1"},
    ],
)
def test_the_bot_stops_when_the_combatant_changes_hands(table, change):
    table.do("stand_in", actor="caitlyn").send(change)

    assert "stand_in" not in table["caitlyn"]
    assert bot_command(table.fight) is None


def test_bots_that_get_nowhere_give_him_back_to_his_player(table):
    table.do("stand_in", actor="caitlyn").send({"do": "assign", "actor": "dray", "seat": "bot"})

    table.do("stop_bots", seat="server")

    assert (table["caitlyn"]["seat"], table["dray"]["seat"]) == ("p1", None)
    assert table.told(None) == ["BotsStopped", "StoodIn"]
    assert bot_command(table.fight) is None


def test_its_choice_tells_nothing_of_closed_sheets():
    def choice(weaker, handing_over):
        foes = [
            combatant(id, "foes", at, **{"hp": 2, "ac": 10} if id == weaker else {"hp": 40, "ac": 0})
            for id, at in (("north", "0504"), ("south", "0506"))
        ]
        table = FightDriver("hex", caitlyn(at="0505"), *foes)
        table.seat("Ann", "caitlyn")
        table.send(handing_over | {"actor": "caitlyn"})
        return bot_command(table.fight)

    to_the_gms_bot, to_a_stand_in = {"do": "assign", "seat": "bot"}, {"do": "stand_in"}
    assert choice("north", to_the_gms_bot) != choice("south", to_the_gms_bot)
    assert choice("north", to_a_stand_in) == choice("south", to_a_stand_in)


@pytest.mark.parametrize("sample", samples().values(), ids=lambda sample: sample.id)
def test_it_plays_each_sample_against_closed_sheets_with_no_move_refused(sample):
    table = FightDriver(sample.rules, options=sample.options)
    table.do("add", combatants=[dict(each) | {"open": False} for each in sample.combatants])
    ours, *theirs = table.view()["sides"]
    party = [id for id, each in table.view()["combatants"].items() if each["side"] == ours]
    table.seat("Ann", *party)
    for id in party:
        table.do("stand_in", actor=id)
    for side in theirs:
        table.send({"do": "assign", "side": side, "seat": "bot"})
    table.do("start", rolls=None)

    deeds = set()
    while table.turn[0] < 8 and (command := bot_command(table.fight)):
        assert isinstance(table.send(command, seat="bot"), Step), command
        if command.get("actor") in party:
            deeds.add(command["do"])

    assert deeds - {"end_turn", "move"}
