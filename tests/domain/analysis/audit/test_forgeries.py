"""Changes after which every hash is made good again."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from overbear_domain.analysis.audit.auditor import timeline_to_import
from overbear_domain.analysis.audit.verdict import FromLaterRelease
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.registry import RULE_SETS
from tests.support import forgeries
from tests.support.forgeries import first, other_than, places
from tests.support.sample_fight import audited, finished_fight, lines_of, rehashed, text_of


def first_wound(lines):
    return first(lines, lambda part: any(line["type"] == "Wounded" for line in part.get("told", ())))


def a_softer_blow(lines):
    line = first_wound(lines)
    for wound in [*line["open"]["told"], *line["closed"]["events"]]:
        if wound["type"] == "Wounded":
            wound["amount"] -= 1
    return line


def a_different_story_for_the_public(lines):
    line = first_wound(lines)
    line["open"]["told"].pop()
    return line


def words_put_in_a_mouth(lines):
    line = first(lines, lambda part: "said" in part.get("told", [{}])[0])
    line["open"]["told"][0]["said"] = "I yield."
    return line


def an_edit_with_no_mark(lines):
    line = first(lines, lambda part: part.get("told", [{}])[0].get("type") == "Edited")
    del line["closed"]["gms_hand"], line["open"]["told"][0]["gm"]
    return line


def a_move_by_the_wrong_seat(lines):
    line = first(lines, lambda part: part.get("seat") == "p1")
    line["open"]["seat"] = line["closed"]["seat"] = "p2"
    return line


def another_id_stirred_in(lines):
    line = first(lines, lambda part: "entropy" in part)
    line["closed"]["id"] = "what the player sent"
    return line


def a_players_dice_typed_without_leave(lines):
    line = first(lines, lambda part: part.get("seat") == "p2" and "draw" in part)
    del line["open"]["draw"]
    line["open"]["typed"] = line["closed"]["typed"] = line["open"]["told"][0]["typed"] = True
    return line


def a_spare_secret_die(lines):
    line = first(lines, lambda part: "draw" in part)
    line["closed"]["dice"].append([20, 20, True])
    return line


def one_command_twice(lines):
    lines[3]["closed"]["id"] = lines[4]["closed"]["id"]
    return lines[4]


OF_THE_RULES = (
    a_softer_blow,
    a_different_story_for_the_public,
    words_put_in_a_mouth,
    an_edit_with_no_mark,
    a_move_by_the_wrong_seat,
    another_id_stirred_in,
    a_players_dice_typed_without_leave,
    a_spare_secret_die,
    one_command_twice,
    forgeries.a_better_secret_die,
)


@pytest.mark.parametrize("seat", ["gm", None])
@pytest.mark.parametrize("forge", forgeries.OF_THE_DICE)
def test_the_dice_check_catches_in_any_copy(forge, seat):
    lines = lines_of(finished_fight(), seat)
    forged = forge(lines)
    assert audited(rehashed(lines)).fault.seq == forged["seq"]


@pytest.mark.parametrize("seat", ["gm", "p1", None])
@pytest.mark.parametrize("forge", forgeries.OF_THE_DISPLAY)
def test_no_copy_displays_an_open_roll_other_than_the_table_was_told_it(forge, seat):
    lines = lines_of(finished_fight(), seat, for_replay=True)
    forged = forge(lines)
    assert audited(rehashed(lines)).fault.seq == forged["seq"]


@pytest.mark.parametrize("forge", OF_THE_RULES)
def test_a_gms_copy_also_catches(forge):
    lines = lines_of(finished_fight())
    forged = forge(lines)
    assert audited(rehashed(lines)).fault.seq == forged["seq"]


@settings(max_examples=150)
@given(st.sampled_from(list(RULE_SETS)), st.data())
def test_no_figure_in_an_event_or_a_die_can_be_forged(rules, data):
    lines = lines_of(finished_fight(rules))
    figures = [
        (line["seq"], container, key)
        for line in lines[2:]
        for part in (line["closed"]["events"], line["closed"].get("dice", []), line["open"].get("told", []))
        for container, key in places(part)
        if type(container[key]) is int
    ]
    seq, container, key = figures[data.draw(st.integers(0, len(figures) - 1))]
    container[key] += data.draw(st.sampled_from([-1, 1]))
    assert audited(rehashed(lines)).fault.seq == seq


@settings(max_examples=150)
@given(st.sampled_from(["gm", None]), st.data())
def test_nonsense_under_sound_hashes_never_breaks_the_audit(seat, data):
    lines = lines_of(finished_fight(), seat, for_replay=True)
    seq = data.draw(st.integers(2, len(lines) - 1))
    parts = [lines[seq][name] for name in ("open", "closed", "shown") if name in lines[seq]]
    container, key = data.draw(st.sampled_from([place for part in parts for place in places(part)]))
    container[key] = data.draw(st.sampled_from([*other_than(container[key]), [], {}, -1, 10**30, [[0, 0]]]))
    try:
        fault = audited(rehashed(lines)).fault
    except FromLaterRelease as later:
        assert f"Commit {seq} has" in str(later)
    else:
        assert fault is None or fault.seq >= seq


def test_other_wording_is_a_note_and_no_fault():
    lines = lines_of(finished_fight())
    line = first_wound(lines)
    line["open"]["told"][0]["text"] = "An older release put it differently."
    line["closed"]["events"][0]["roll"]["label"] = "An older label"
    verdict = audited(rehashed(lines))
    assert verdict.fault is None
    assert verdict.notes == (f"This release would word commit {line['seq']} otherwise. The facts agree.",)


@pytest.mark.parametrize("revision", [0, 2, 99])
def test_another_revision_is_no_way_round_the_rules(revision):
    lines = lines_of(finished_fight())
    forged = a_softer_blow(lines)
    forged["closed"]["revision"] = revision
    log = text_of(rehashed(lines)).encode()
    assert audited(log).fault.seq == forged["seq"]
    with pytest.raises(Refused, match=f"its audit. .*Commit {forged['seq']} claims revision {revision}"):
        timeline_to_import(io.BytesIO(log))


@pytest.mark.parametrize("part", ["patch", "events"])
def test_a_gms_page_cannot_replay_another_fight_than_its_log_holds(part):
    lines = lines_of(finished_fight(), for_replay=True)
    line = first_wound(lines)
    if part == "patch":
        next(each for each in line["shown"]["patch"] if each["path"].endswith("/hp"))["value"] += 1
    else:
        line["shown"]["events"] = []
    assert audited(rehashed(lines)).fault.seq == line["seq"]
