"""Under a sound hash, a name that this release lacks is neither damage nor something to skip."""

import pytest

from overbear_domain.analysis.audit.verdict import FromLaterRelease, Receipt
from overbear_domain.log.hash_chain import Damaged, NeedsLaterRelease, pack
from overbear_domain.timeline import Timeline
from tests.support.forgeries import NEW_PUBLIC_FIELDS, first
from tests.support.sample_fight import audited, finished_fight, lines_of, rehashed


def closed_part(lines, verb):
    return next(line["closed"] for line in lines[1:] if line["closed"]["command"]["do"] == verb)


def a_new_rule_set(lines):
    lines[0]["rules"] = lines[1]["open"]["header"]["rules"] = "luck"


NEW_CLOSED_NAMES = {
    "closed": ("field", lambda lines: closed_part(lines, "say").update(luck=1)),
    "option": ("field", lambda lines: closed_part(lines, "create")["events"][0]["options"].update(luck=1)),
    "sheet": ("field", lambda lines: closed_part(lines, "add")["events"][0]["fighters"][0].update(luck=1)),
    "choice": (
        "choice",
        lambda lines: closed_part(lines, "add")["events"][0]["fighters"][0].update(attacks="luck"),
    ),
    "event": ("type", lambda lines: closed_part(lines, "say")["events"].append({"type": "luck"})),
    "event's field": ("field", lambda lines: closed_part(lines, "say")["events"][0].update(luck=1)),
    "command": ("command", lambda lines: closed_part(lines, "say")["command"].update(do="luck")),
    "command's field": ("field", lambda lines: closed_part(lines, "say")["command"].update(luck=1)),
    "creation's field": ("field", lambda lines: closed_part(lines, "create")["command"].update(luck=1)),
    "rule set": ("rule set", a_new_rule_set),
}
NEW_NAMES = NEW_CLOSED_NAMES | {name: ("field", add) for name, add in NEW_PUBLIC_FIELDS.items()}


def load(lines):
    timeline = Timeline()
    for line in lines[1:]:
        timeline.read(pack(line))


@pytest.mark.parametrize("place", NEW_NAMES)
def test_a_new_name_needs_a_later_release_to_load_or_audit(place):
    noun, add = NEW_NAMES[place]
    add(lines := lines_of(finished_fight()))
    rehashed(lines)

    with pytest.raises(NeedsLaterRelease, match=f"has the {noun} 'luck'"):
        load(lines)
    with pytest.raises(FromLaterRelease, match=f"has the {noun} 'luck'"):
        audited(lines)


@pytest.mark.parametrize("place", NEW_PUBLIC_FIELDS)
def test_so_does_a_new_field_in_a_public_copy(place):
    NEW_PUBLIC_FIELDS[place](lines := lines_of(finished_fight(), None))
    with pytest.raises(FromLaterRelease, match="has the field 'luck'"):
        audited(rehashed(lines))


def test_so_does_a_new_field_in_the_sheet_of_a_command():
    closed_part(lines := lines_of(finished_fight()), "add")["command"]["combatants"][0]["luck"] = 1
    with pytest.raises(FromLaterRelease, match="has the field 'luck'"):
        audited(rehashed(lines))


def test_so_does_a_new_field_in_what_a_page_shows():
    lines = lines_of(finished_fight(), for_replay=True)
    lines[5]["shown"]["patch"].append({"op": "add", "path": "/luck", "value": 1})
    lines[5]["closed"]["patch"] = lines[5]["shown"]["patch"]
    with pytest.raises(FromLaterRelease, match="Commit 5 has a field in its picture"):
        audited(rehashed(lines))


@pytest.mark.parametrize("place", NEW_NAMES)
def test_under_a_broken_hash_the_same_name_is_damage(place):
    NEW_NAMES[place][1](lines := lines_of(finished_fight()))

    with pytest.raises(Damaged, match="does not match its hash"):
        load(lines)
    assert audited(lines).fault.problem == "was altered after it was recorded"


def test_a_part_that_no_hash_covers_is_damage():
    lines = lines_of(finished_fight())
    lines[3]["luck"] = 1
    with pytest.raises(Damaged, match="Commit 3"):
        load(lines)


def test_a_known_field_of_the_wrong_type_is_damage():
    lines = lines_of(finished_fight())
    closed_part(lines, "say")["events"][0]["text"] = 1
    with pytest.raises(Damaged, match="cannot be replayed"):
        load(rehashed(lines))


def test_a_new_name_does_not_hide_a_rewritten_history():
    lines = lines_of(finished_fight())
    receipt = Receipt(lines[-1]["hash"], lines[-1]["seq"])
    first(lines, lambda part: "draw" in part)["open"]["luck"] = 1
    assert "is not the one on the receipt" in audited(rehashed(lines), receipt).fault.problem
