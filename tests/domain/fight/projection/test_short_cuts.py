"""What a rule set names only to spare work must give just what the long way gives."""

import msgspec
import pytest

from overbear_domain.fight.decide.choices import everyones_choices
from overbear_domain.fight.projection.choices_cache import ChoicesCache
from overbear_domain.fight.projection.figures import plain_with_figures, with_figures
from overbear_domain.fight.projection.narration import story_of
from overbear_domain.rulesets.registry import RULE_SETS
from tests.support.fight import FightDriver, as_json
from tests.support.random_play import random_fight


def steps_of(rules, seeds):
    for seed in range(seeds):
        *_, table = random_fight(rules, seed, steps=120, whole=seed % 2 == 1)
        yield from table.timeline.steps()


def in_order(choices):
    gm, players = choices
    return [*gm.items()], {seat: [*own.items()] for seat, own in players.items()}


def sheet(id, side, at, **fields):
    return {"id": id, "name": id.title(), "side": side, "hp": 30, "weight": 150, "at": at, **fields}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_publics_lines_with_figures_are_the_gms(rules):
    met = set()
    for step in steps_of(rules, seeds=14):
        if (story := story_of(step)).differs_only_in_figures():
            opened, closed = step.commit.open, step.commit.closed
            stored = msgspec.msgpack.decode(step.packed)
            plain = plain_with_figures(stored["open"].get("told", ()), stored["closed"]["events"])
            assert with_figures(opened.told, closed.events) == story.for_gm()
            assert plain == as_json(story.for_gm())
            assert closed.told is None and (closed.with_figures or opened.told == story.for_gm())
            met.update(map(type, closed.events) if closed.with_figures else ())
    assert met == RULE_SETS[rules].all_told_alike


def test_a_blow_at_a_closed_sheet_stores_one_story():
    table = FightDriver("hex", sheet("ana", "red", "0505"), sheet("bo", "blue", "0506"))
    step = table.attempt("attack", actor="ana", target="bo", rolls=[19, 4])
    assert (step.commit.closed.told, step.commit.closed.with_figures) == (None, True)
    for seat, total, hp in (("gm", 19, 26), (None, None, None)):
        blow, wound, *_ = table.events(seat)
        assert (blow["rolls"][0].get("total"), wound.get("hp")) == (total, hp)


def test_choices_that_are_carried_over_are_those_that_would_be_listed_afresh():
    cache, carried_over = ChoicesCache(), 0
    for step in steps_of("hex", seeds=14):
        had, has = cache.around(step.before, step.after)
        assert in_order(has) == in_order(everyones_choices(step.after))
        carried_over += any(len(verbs) > 1 and verbs is had[0].get(id) for id, verbs in has[0].items())
    assert carried_over > 50


@pytest.mark.parametrize(
    ("fields", "at"),
    [({}, "0505"), ({"reach": 2}, "0504"), ({"range": [2, 3, 4]}, "0502")],
    ids=["beside", "with a pike", "with a bow"],
)
def test_a_friend_who_comes_or_goes_changes_the_choices_of_one_who_has_not_moved(fields, at):
    sheets = sheet("ana", "red", at, **fields), sheet("bo", "red", "0507"), sheet("cy", "blue", "1515")
    table, choices = FightDriver("hex", *sheets), []
    for to in ("0506", "0507"):
        table.do("move", actor="bo", to=to)
        choices += [
            op["value"] for op in as_json(table.updates.of("gm").patch) if op["path"] == "/choices/ana"
        ]
    assert ["attack" in verbs for verbs in choices] == [True, False]
