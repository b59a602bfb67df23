"""The GM's lines from the public's, in a commit that has `with_figures`. docs/audit.md specifies it.

Most commits tell him just what they tell the public, but for the figures that a closed sheet keeps back.
Their events hold those already, so they store no second story.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec.structs import replace

from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.values import Message


def with_figures(told: tuple[StoryLine, ...], events: Iterable[Any]) -> tuple[StoryLine, ...]:
    """Each line with the hit points and the rolls of the next event of its type."""
    lines, remaining = [], iter(events)
    for line in told:
        for event in remaining:
            tag, has_hp = _shape_of(event.__class__)
            if tag == line.type:
                if has_hp or line.rolls:
                    hp = event.hp if has_hp else line.hp
                    line = replace(line, hp=hp, rolls=line.rolls and _rolls_of(event))
                break
        lines.append(line)
    return tuple(lines)


@cache
def _shape_of(kind: type[Event]) -> tuple[object, bool]:
    """Its stored type, and whether it has `hp`."""
    return kind.__struct_config__.tag, "hp" in kind.__struct_fields__


def _rolls_of(event: Any) -> tuple[Roll, ...]:
    if (roll := getattr(event, "roll", None)) is None:
        return tuple(event.rolls)
    return (roll, chain) if (chain := getattr(event, "chain", None)) else (roll,)


def plain_with_figures(told: Iterable[Message], events: Iterable[Message]) -> list[Message]:
    """The same for a commit as plain data, as the audit reads it whatever the release or the rule set."""
    lines, remaining = [], iter(events)
    for line in told:
        if event := next((each for each in remaining if each["type"] == line["type"]), None):
            line = line | {"hp": event["hp"]} if "hp" in event else line
            if "rolls" in line:
                named = [event[name] for name in ("roll", "chain") if name in event]
                line = line | {"rolls": named or event.get("rolls", [])}
        lines.append(line)
    return lines
