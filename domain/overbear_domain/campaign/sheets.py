"""A party's sheet, which takes the fields of every rule set.

What they all share is checked by a fight's own code, on a table that has no rules. Each rule set then checks
the fields that it knows.
"""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec.structs import fields

from overbear_domain.campaign import limits
from overbear_domain.campaign.model.character import Character
from overbear_domain.campaign.model.state import Campaign
from overbear_domain.fields import labels, no_such_field
from overbear_domain.fight.decide import sheets
from overbear_domain.fight.model.combatant import EXTRAS, SHEET, Combatant
from overbear_domain.fight.model.commands import Command
from overbear_domain.fight.model.corrections import CORRECTIONS
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.game import AnyGame, Game, Settings, Sides
from overbear_domain.fight.model.pictures import PORTRAIT
from overbear_domain.fight.model.ruleset import Rules, RuleSet
from overbear_domain.fight.model.sight import Sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.log.hash_chain import pack
from overbear_domain.refusal import Refused, UnknownName
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.values import Message, parse, quoted

COMMON = ("id", *SHEET, *EXTRAS, PORTRAIT)
PLACE = "at"
"""Where he likes to stand. A fight that has no such place finds him another."""
POWERS = "powers"

NO_RULES: Rules = RuleSet(
    name="party", title="The party", about="", commands=Command, events=Event, decide=lambda *_: ()
)


def table_of(campaign: Campaign) -> Fight:
    """The party and its players as a fight that never starts, for the commands that the two share."""
    game = _game(NO_RULES, [each.common for each in campaign.party.values()])
    return Fight(campaign.id, NO_RULES, game, campaign.membership, Sight())


def sheet_of(character: Character) -> Message:
    return {"id": character.common.id} | sheets.sheet_of(NO_RULES, character.common) | character.particulars


def sheet_for(rules: Rules, character: Character) -> Message:
    """As much of it as that rule set knows."""
    known = (*COMMON, *fields_of(rules))
    return {name: value for name, value in sheet_of(character).items() if name in known}


def as_combatant(rules: Rules, character: Character) -> Combatant:
    """As he would enter a fight, wherever he stood. Raises `Refused` if his sheet is not fit for one."""
    sheet = {name: value for name, value in sheet_for(rules, character).items() if name != PLACE}
    return sheets.add(rules, _game(rules, []), [sheet], "").combatants[0]


def split(sheet: Message, subject: str) -> tuple[Message, Message]:
    """Its common fields, and its particulars. Raises `Refused` for a field that no rule set has."""
    known = field_labels()
    if unknown := [name for name in sheet if name not in known]:
        problem = no_such_field(unknown[0], known)
        raise UnknownName(f"{subject}: on this sheet {problem}", f"the field {quoted(unknown[0])}")
    common = {name: value for name, value in sheet.items() if name in COMMON}
    return common, {name: value for name, value in sheet.items() if name not in COMMON}


def check(character: Character) -> None:
    """A field that only one rule set needs, such as a weight, may wait until he fights under that one."""
    name, sheet = character.common.name, sheet_of(character)
    if character.common.hidden:
        raise Refused("invalid", f"{name}: everyone sees the party. Hide him once he is in a fight.")
    if len(pack(sheet)) > limits.SHEET_KIB * 1024:
        raise Refused("limit", f"{name}: a sheet holds {limits.SHEET_KIB} KiB at most.")
    if PLACE in sheet:
        parse({PLACE: sheet[PLACE]}, _Placed, name)
    for rules in RULE_SETS.values():
        if _required(rules) <= sheet.keys():
            as_combatant(rules, character)
        else:
            own = {field: value for field, value in sheet_for(rules, character).items() if field != PLACE}
            parse(own, _with_nothing_required(rules), name)


def uses_of(particulars: Message) -> dict[str, int]:
    """Of each power that can run out, by its name."""
    return {
        each["name"]: each["uses"] for each in particulars.get(POWERS, ()) if each.get("uses") is not None
    }


def fields_of(rules: Rules) -> tuple[str, ...]:
    return (*rules.sheet, *rules.extras, *([PLACE] if PLACE in rules.figures else []))


def field_labels() -> dict[str, str]:
    """Of every field that a party's sheet takes."""
    return {
        name: label
        for rules in RULE_SETS.values()
        for name, label in labels(rules.combatant).items()
        if name in COMMON or name in fields_of(rules)
    }


class _Placed(msgspec.Struct):
    at: Annotated[Annotated[str, msgspec.Meta(max_length=16)] | int, msgspec.Meta(title="Place")]


def _game(rules: Rules, combatants: Iterable[Combatant]) -> AnyGame:
    by_id = {each.id: each for each in combatants}
    sides = tuple(dict.fromkeys(each.side for each in by_id.values()))
    options = rules.options()
    board = rules.empty_board(options)
    return Game(options, board, by_id, Settings(""), Sides(sides, sides), corrections=CORRECTIONS)


@cache
def _required(rules: Rules) -> frozenset[str]:
    return frozenset(each.encode_name for each in fields(rules.combatant) if each.required)


@cache
def _with_nothing_required(rules: Rules) -> Any:
    optional = [(each.name, each.type, None) for each in fields(rules.combatant) if each.required]
    return msgspec.defstruct("Sheet", optional, bases=(rules.combatant,), kw_only=True)
