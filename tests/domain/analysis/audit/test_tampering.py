"""Changes that leave the hashes as they were."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from overbear_domain.analysis.audit.verdict import HEADER, Receipt
from overbear_domain.rulesets.registry import RULE_SETS
from tests.support.forgeries import other_than, places
from tests.support.sample_fight import SampleFight, audited, finished_fight, lines_of, rehashed, text_of

COPIES = st.tuples(st.sampled_from(list(RULE_SETS)), st.sampled_from(["gm", "p1", None]))


def a_commit(data):
    rules, seat = data.draw(COPIES)
    lines = lines_of(finished_fight(rules), seat)
    return lines, data.draw(st.integers(1, len(lines) - 1))


@settings(max_examples=200)
@given(st.data())
def test_any_changed_value_names_its_commit(data):
    lines, seq = a_commit(data)
    container, key = data.draw(st.sampled_from(list(places(lines[seq]))))
    container[key] = data.draw(st.sampled_from(other_than(container[key])))
    assert audited(lines).fault.seq == seq


@given(st.data())
def test_any_removed_value_names_its_commit(data):
    lines, seq = a_commit(data)
    container, key = data.draw(st.sampled_from(list(places(lines[seq]))))
    del container[key]
    assert audited(lines).fault.seq == seq


@pytest.mark.parametrize("seat", ["gm", None])
def test_every_single_value_of_a_short_fight_is_covered(seat):
    lines = lines_of(SampleFight(moves=2), seat)
    for seq, line in enumerate(lines[1:], 1):
        if "draw" in line["open"]:
            for container, key in list(places(line)):
                value = container[key]
                container[key] = other_than(value)[0]
                fault = audited(lines[: seq + 1]).fault
                assert fault.seq == seq, (key, fault)
                container[key] = value


@given(st.data(), st.sampled_from(["dropped", "repeated", "swapped"]))
def test_a_line_out_of_place_names_its_commit(data, change):
    lines, seq = a_commit(data)
    if change == "dropped":
        del lines[seq]
    elif change == "repeated":
        lines.insert(seq, lines[seq])
    else:
        other = data.draw(st.integers(1, len(lines) - 1).filter(lambda each: each != seq))
        lines[seq], lines[other] = lines[other], lines[seq]
        seq = min(seq, other)
    assert audited(lines).fault.seq == seq


@pytest.mark.parametrize("seat", ["gm", None])
def test_any_change_to_the_header_is_caught(seat):
    header, *commits = lines_of(finished_fight(), seat)
    changed = [{**header, key: other} for key, value in header.items() for other in other_than(value)]
    shortened = [{key: value for key, value in header.items() if key != gone} for gone in header]
    other_copy = {**header, "copy": "public" if seat else "gm"}
    for each in [*changed, *shortened, other_copy, {**header, "signed": "the GM"}]:
        assert audited([each, *commits]).fault, each


def test_a_missing_header_is_a_fault():
    assert str(audited(lines_of(finished_fight())[1:]).fault) == "The header is missing from the first line."


@pytest.mark.parametrize("key", ["typed", "seat", "seq", "open"])
def test_an_added_key_is_caught_even_at_its_default(key):
    lines = lines_of(finished_fight())
    lines[3]["closed" if key != "seat" else "open"][key] = False
    assert audited(lines).fault.seq == 3


@pytest.mark.parametrize(("key", "seq"), [("time", 1), ("seq", 1), ("faces", 6), ("commits", HEADER)])
def test_a_repeated_key_is_caught_though_the_last_is_true(key, seq):
    text = text_of(lines_of(finished_fight())).replace(f'"{key}":', f'"{key}": 20, "{key}":', 1)
    fault = audited(text).fault
    assert (fault.seq, fault.problem) == (seq, f"has the key '{key}' twice")


def test_a_file_that_stops_in_mid_line_names_that_commit():
    lines = lines_of(finished_fight())
    assert audited(text_of(lines[:10]) + json.dumps(lines[10])[:50]).fault.seq == 10


def test_a_tail_cut_off_with_the_header_mended_is_caught_by_a_receipt_alone():
    lines = lines_of(finished_fight())
    seen = lines[20]["hash"]
    short = rehashed(lines[:16])
    assert audited(short).fault is None
    assert audited(short, Receipt(seen, 20)).fault.seq == 16
    assert audited(short, Receipt(seen)).fault.seq == 16


def test_a_fight_made_anew_is_caught_by_a_receipt_alone():
    receipt = Receipt(lines_of(finished_fight())[9]["hash"], 9)
    luckier = lines_of(SampleFight(secret=b"other dice"))
    assert audited(luckier).fault is None
    assert audited(luckier, receipt).fault.seq == 9


def test_a_true_receipt_holds_for_every_copy():
    seen = lines_of(finished_fight())[9]["hash"]
    for seat in ("gm", None):
        verdict = audited(lines_of(finished_fight(), seat), Receipt.parse(f"9:{seen}"), Receipt.parse(seen))
        assert {check.name: check.result for check in verdict.checks}["receipt"] == "holds"
