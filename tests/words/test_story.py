"""No event's words name a type, a pattern, a path or a field. New ones are found without being listed."""

import pytest

from overbear_domain.fight.model.corrections import CORRECTIONS
from overbear_domain.fight.projection.narration import story_of
from overbear_domain.log.hash_chain import pack
from overbear_domain.rulesets.description import describe, in_brief
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.timeline import Timeline
from tests.golden.fights import GoldenFight, kinds_of
from tests.golden.recorded import GMS_LOGS, lines
from tests.support import whole_fight
from tests.support.fight import FightDriver
from tests.support.hex import duel
from tests.support.jargon import jargon_in

STORED = ("seq", "prev", "hash", "open", "closed")


def every_kind_of_step(rules):
    """Those of the golden logs, which must hold every kind, and of the script that will record the next."""
    for header, *commits in map(lines, GMS_LOGS):
        timeline = Timeline()
        for commit in commits if header["rules"] == rules else ():
            yield timeline.read(pack({part: commit[part] for part in STORED}))
    creation = {"do": "create", "fight": "tour", "rules": rules, "prepared": True, "corrections": CORRECTIONS}
    tour = GoldenFight(creation, b"dice", set(), seed=0).do("invite")
    tour.muster()
    tour.use_every_common_command()
    while tour.fight.game.turn.side != "party":
        tour.do("end_turn", rolls=None)
    tour.do("heal", actor="c0", amount=24).do("end_turn", seat="p1", actor="c0").do("ask_undo", seat="p1")
    yield from tour.timeline.steps()
    yield from whole_fight.tour(rules).timeline.steps()


def words_of(line):
    """All that a page shows of it, but for what people typed."""
    yield line.text.replace(line.said or "", "")
    for roll in line.rolls:
        yield from (roll.label, roll.note or "", *(term.name for term in roll.modifiers + roll.needs))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_kind_of_event_is_told_in_plain_words(rules):
    kinds, words = set(), set()
    for step in every_kind_of_step(rules):
        closed, story = step.commit.closed, story_of(step)
        kinds |= {closed.command["do"], *(event.__struct_config__.tag for event in closed.events)}
        words |= {text for line in story.for_gm() + story.for_public() for text in words_of(line)}
    assert kinds_of(rules) - kinds == set()
    assert [text for text in words if jargon_in(text)] == []


def other_values(field, now):
    return [not now] if field["kind"] == "flag" else [*field.get("choices", ()), 1, 2, "0101", "A1", "1d4"]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_an_edit_of_any_field_is_told_as_a_deed_or_by_the_forms_label(rules):
    sheet = rules.samples[0].combatants[0] | {"id": "tam", "open": True, "hp": 3, "max_hp": 9}
    fight = FightDriver(rules.name, sheet | ({"str": 18} if "str" in sheet else {}))
    for field in [each for part in ("sheet", "extras", "figures") for each in describe(rules)[part]]:
        name = field["name"]
        for value in other_values(field, now := fight["tam"].get(name, field["default"])):
            if value == now or hasattr(fight.attempt("edit", actor="tam", set={name: value}), "code"):
                continue
            for line in fight.events() + fight.events(None):
                assert jargon_in(line["text"]) == []
                assert "sheet:" not in line["text"] or field["label"] in line["text"]
            fight.do("undo")


@pytest.mark.parametrize(
    ("change", "to_the_gm", "to_others"),
    [
        ({"at": "0712"}, "The GM moves Dray to 0712.", "The GM moves Dray to 0712."),
        ({"hidden": True}, "The GM hides Dray from the players.", "Dray drops out of sight."),
        ({"open": False}, "The GM closes Dray's sheet.", "The GM adjusts Dray."),
        (
            {"name": "Drey", "thac0": 3, "shield": True},
            "The GM renames Dray to Drey and changes Drey's sheet: Shield on; THAC0 from 12 to 3.",
            "The GM renames Dray to Drey and changes Drey's sheet: Shield on; THAC0 now 3.",
        ),
    ],
)
def test_an_edit_reads_as_a_sentence(change, to_the_gm, to_others):
    fight = (
        duel().do("edit", actor="dray", set={"open": True, "thac0": 12}).do("edit", actor="dray", set=change)
    )
    assert fight.events()[0]["text"].startswith(to_the_gm)
    assert fight.events(None)[0]["text"] == to_others


def test_edited_links_are_told_by_name_and_without_the_hidden():
    sheets = [{"name": name, "side": "a", "hp": 3, "at": "A1", "open": True} for name in ("Ana", "Big Bo")]
    fight = FightDriver("shove", *sheets, sheets[0] | {"id": "spy", "name": "Spy", "hidden": True})
    fight.do("edit", actor="ana", set={"engaged": ["big-bo", "spy"]})
    assert fight.events(None)[0]["text"] == "The GM changes Ana's sheet: Engaged with Big Bo."


@pytest.mark.parametrize(
    ("rules", "house_rules", "phrases"),
    [
        ("hex", {"action_points": 7, "critical": 3}, ["7 action points", "stuns him", "3 times the damage"]),
        ("brawl", {"dead_at": -4, "held_dv": "minus_four"}, ["takes you to -4", "easier to hit, by 4"]),
        ("shove", {"die": 8, "opening_cost": 2}, ["a d8", "your Impact", "an opening for 2"]),
    ],
)
def test_the_rules_in_brief_are_a_minutes_reading_with_the_fights_own_figures(rules, house_rules, phrases):
    topics = in_brief(RULE_SETS[rules], RULE_SETS[rules].options(**house_rules))
    text = " ".join(topic["text"] for topic in topics)
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert len(text.split()) <= 240
    assert (jargon_in(text), "THAC0" in text) == ([], False)
