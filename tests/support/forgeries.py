"""Changes to an exported log, for both verifiers to catch. Each forgery gives the commit at fault."""

import json
from copy import deepcopy
from pathlib import Path

from overbear_domain.dice.chain import digest
from overbear_domain.log.hash_chain import seal_of
from tests.support.sample_fight import lines_of, published_fight, rehashed

VECTORS = json.loads((Path(__file__).parents[2] / "docs" / "audit-vectors.json").read_text("utf-8"))


def places(data):
    """Every value within `data`, as its container and its key there."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


def other_than(value):
    """Near misses: of the same type, and of one that a careless comparison takes for equal."""
    match value:
        case bool():
            return [not value, int(value)]
        case int():
            return [value + 1, value - 1, float(value), str(value)]
        case float():
            return [value + 0.5]
        case str():
            return [value + " ", value[:-1] + ("1" if value.endswith("0") else "0"), None]
        case list():
            return [[*value, 1], None]
        case dict():
            return [{**value, "extra": False}, None]
    return [0, ""]


def first(lines, wanted):
    return next(line for line in lines[1:] if wanted(line["open"]))


def _drawn(lines):
    return first(lines, lambda part: "draw" in part and any("rolls" in line for line in part["told"]))


def _told_roll(line):
    return next(roll for told in line["open"]["told"] for roll in told.get("rolls", ()) if roll["faces"])


def a_better_die(lines):
    line = _drawn(lines)
    die = line["open"]["dice"][0]
    die[1] = _told_roll(line)["faces"][0] = die[1] % die[0] + 1
    if "closed" in line:
        next(each for each in line["closed"]["dice"] if not each[2])[1] = die[1]
    return line


def a_lie_about_a_die(lines):
    line = first(lines, lambda part: part.get("dice") == [[20, 17]] and part.get("typed"))
    _told_roll(line)["faces"] = [20]
    return line


def typed_dice_told_as_the_servers(lines):
    line = first(lines, lambda part: part.get("typed"))
    del line["open"]["told"][0]["typed"]
    return line


def typed_dice_with_no_mark_at_all(lines):
    line = typed_dice_told_as_the_servers(lines)
    del line["open"]["typed"]
    return line


def a_link_from_elsewhere(lines):
    line = _drawn(lines)
    line["open"]["draw"]["link"] = digest("a luckier link")
    return line


def a_skipped_draw(lines):
    line = _drawn(lines)
    line["open"]["draw"]["number"] += 1
    return line


def a_chain_swapped_midway(lines):
    line = _drawn(lines)
    line["open"]["draw"]["next"] = digest("another chain")
    return line


def a_players_id_left_out(lines):
    line = first(lines, lambda part: "entropy" in part)
    del line["open"]["entropy"]
    return line


def the_gms_id_stirred_in(lines):
    line = first(lines, lambda part: part.get("seat") == "gm")
    line["open"]["entropy"] = "tried until a 20 came"
    return line


def a_quiet_new_pledge(lines):
    line = first(lines, lambda part: part.get("seat") == "gm")
    line["open"]["pledge"] = lines[1]["open"]["pledge"]
    return line


def a_withheld_veil(lines):
    del lines[-1]["open"]["veils"]
    return lines[-1]


def a_false_veil(lines):
    lines[-1]["open"]["veils"][0] = digest("a kinder veil")
    return lines[-1]


def a_better_secret_die(lines):
    """Only a GM's copy holds it."""
    line = next(each for each in lines[1:] if each["closed"]["command"].get("secret"))
    die, roll = line["closed"]["dice"][0], line["closed"]["events"][0]["roll"]
    die[1] = roll["faces"][0] = die[1] % 20 + 1
    roll["total"] = sum(roll["faces"])
    return line


def _shown_anew(lines):
    """A commit with open dice, and its story as the copy displays it."""
    line = _drawn(lines)
    return line, line["shown"].setdefault("events", deepcopy(line["open"]["told"]))


def _first_roll(events):
    return next(roll for event in events for roll in event.get("rolls", ()))


def another_die_on_display(lines):
    line, events = _shown_anew(lines)
    roll = _first_roll(events)
    roll["faces"][0] = roll["faces"][0] % roll["sides"] + 1
    return line


def another_die_on_display_as_a_secret(lines):
    line = another_die_on_display(lines)
    for event in line["shown"]["events"]:
        event["secret"] = True
    return line


def a_roll_left_off_the_display(lines):
    line, events = _shown_anew(lines)
    events.clear()
    return line


def a_roll_displayed_twice(lines):
    line, events = _shown_anew(lines)
    events += deepcopy(events)
    return line


def another_total_in_the_words_on_display(lines):
    line = first(lines, lambda part: part.get("dice") == [[20, 17]] and part.get("typed"))
    line["shown"]["events"] = [line["open"]["told"][0] | {"text": "GM rolls 1d20: 20."}]
    return line


def a_miss_displayed_as_a_hit(lines):
    line = first(lines, lambda part: part.get("told", [{}])[0].get("rolls", [{}])[0].get("hit") is False)
    _first_roll(line["shown"].setdefault("events", deepcopy(line["open"]["told"])))["hit"] = True
    return line


OF_THE_DISPLAY = (
    another_die_on_display,
    another_die_on_display_as_a_secret,
    a_roll_left_off_the_display,
    a_roll_displayed_twice,
    another_total_in_the_words_on_display,
    a_miss_displayed_as_a_hit,
)
"""They leave the chain alone, so every receipt still holds."""


OF_THE_DICE = (
    a_better_die,
    a_lie_about_a_die,
    typed_dice_told_as_the_servers,
    typed_dice_with_no_mark_at_all,
    a_link_from_elsewhere,
    a_skipped_draw,
    a_chain_swapped_midway,
    a_players_id_left_out,
    the_gms_id_stirred_in,
    a_quiet_new_pledge,
    a_withheld_veil,
    a_false_veil,
)


def _told_modifier(lines):
    rolls = (
        roll for line in lines[1:] for told in line["open"].get("told", ()) for roll in told.get("rolls", ())
    )
    return next(modifier for roll in rolls for modifier in roll.get("modifiers", ()))


NEW_PUBLIC_FIELDS = {
    "open": lambda lines: _drawn(lines)["open"].update(luck=1),
    "header": lambda lines: lines[1]["open"]["header"].update(luck=1),
    "pledge": lambda lines: lines[1]["open"]["pledge"].update(luck=1),
    "draw": lambda lines: _drawn(lines)["open"]["draw"].update(luck=1),
    "line": lambda lines: _drawn(lines)["open"]["told"][0].update(luck=1),
    "roll": lambda lines: _told_roll(_drawn(lines)).update(luck=1),
    "modifier": lambda lines: _told_modifier(lines).update(luck=1),
}
"""Each adds the field `luck` to one part of a commit, as a later release might."""


def sealing_more_than_whispers():
    """Published copies in which one more commit is sealed, each with the `seq` at which that must show."""
    for for_replay in (False, True):
        log = lines_of(published_fight(), None, for_replay)
        commit = next(
            each for each in log[1:] if each.get("closed", {}).get("command", {}).get("do") == "damage"
        )
        commit["seal"] = seal_of(commit.pop("closed"))
        yield log, commit["seq"]
    log = lines_of(published_fight(), None, for_replay=True)
    whisper = next(each for each in log[1:] if "seal" in each)
    whisper["shown"]["patch"] = [{"op": "replace", "path": "/victor", "value": "foes"}]
    yield rehashed(log), whisper["seq"]
