"""A later release adds options and fields. It must pass old logs, and this one must not pass its logs."""

import dataclasses
import io
from functools import reduce
from operator import or_
from typing import get_args

import msgspec
import pytest

from overbear_domain.analysis.audit.auditor import timeline_to_import
from overbear_domain.analysis.audit.verdict import FromLaterRelease
from overbear_domain.log.hash_chain import NeedsLaterRelease
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.timeline import Timeline
from tests.golden.recorded import content, lines, log_of
from tests.support.sample_fight import SampleFight, audited, exported, rehashed

RELEASE = "1.0.0-complete"


def with_luck(kind):
    tag = kind.__struct_config__.tag
    return msgspec.defstruct(kind.__name__, [("luck", int, 0)], bases=(kind,), kw_only=True, tag=tag)


def a_new_option(rules):
    return dataclasses.replace(rules, options=with_luck(rules.options))


def a_new_field_on_the_sheet(rules):
    return dataclasses.replace(rules, combatant=with_luck(rules.combatant), sheet=(*rules.sheet, "luck"))


def a_new_field_on_the_board(rules):
    return dataclasses.replace(rules, board=with_luck(rules.board))


def a_new_field_in_every_event(rules, luck=0):
    later = {kind: with_luck(kind) for kind in get_args(rules.events)}

    def decide(*arguments):
        for event in rules.decide(*arguments):
            kind = later.get(type(event))
            yield kind(**msgspec.structs.asdict(event), luck=luck) if kind else event

    def as_today(event):
        """Today's functions know an event by its exact type."""
        if (kind := type(event).__base__) not in later:
            return event
        return kind(**{name: getattr(event, name) for name in kind.__struct_fields__})

    return dataclasses.replace(
        rules,
        events=reduce(or_, later.values()),
        decide=decide,
        evolve=lambda game, event: rules.evolve(game, as_today(event)),
        narrate=lambda event, perspective: rules.narrate(as_today(event), perspective),
    )


def a_new_field_in_use_in_every_event(rules):
    return a_new_field_in_every_event(rules, luck=1)


@pytest.mark.parametrize("fight", ["house", "fork"])
@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(
    "add", [a_new_option, a_new_field_on_the_sheet, a_new_field_on_the_board, a_new_field_in_every_event]
)
def test_an_old_log_holds_under_later_rules(monkeypatch, add, rules, fight):
    monkeypatch.setitem(RULE_SETS, rules, add(RULE_SETS[rules]))

    verdict = audited(content(log_of(RELEASE, f"{rules}-{fight}", "gm")))

    assert verdict.fault is None
    assert {check.name: check.result for check in verdict.checks}["rules"] == "holds"


@pytest.mark.parametrize(
    "forge",
    [
        lambda created: created["options"].pop("critical"),
        lambda created: created["options"].update(critical=4),
        lambda created: created["position"]["fighters"][0].update(thac0=1),
        lambda created: created["position"]["fighters"][0].pop("at"),
    ],
    ids=["option dropped", "option changed", "sheet changed", "place dropped"],
)
def test_a_fight_must_still_start_as_its_command_says(forge):
    log = lines(log_of(RELEASE, "hex-fork", "gm"))
    log[0]["shown"] = False
    for commit in log[1:]:
        del commit["shown"], commit["sum"]
    forge(log[1]["closed"]["events"][0])

    assert str(audited(rehashed(log)).fault).endswith("Commit 1 differs from the rules in its events.")


@pytest.mark.parametrize("add", [a_new_option, a_new_field_on_the_sheet, a_new_field_in_use_in_every_event])
def test_a_fight_played_under_later_rules_is_not_loaded_audited_or_imported(monkeypatch, add):
    with monkeypatch.context() as later:
        later.setitem(RULE_SETS, "hex", add(RULE_SETS["hex"]))
        fight = SampleFight()
        log = exported(fight, "jsonl")
        assert audited(log).fault is None
    cause = "has the field 'luck', which this release does not know"

    timeline = Timeline()
    with pytest.raises(NeedsLaterRelease, match=cause):
        list(map(timeline.read, fight.timeline.packed))
    with pytest.raises(FromLaterRelease, match=f"needs a later release of Overbear. Commit .* {cause}"):
        audited(log)
    with pytest.raises(Refused, match=cause) as refused:
        timeline_to_import(io.BytesIO(log))
    assert refused.value.code == "needs_upgrade"
