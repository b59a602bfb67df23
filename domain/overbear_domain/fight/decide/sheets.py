"""Adding, copying and editing combatants."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count
from typing import Any

from msgspec import to_builtins
from msgspec.structs import fields, replace

from overbear_domain import limits
from overbear_domain.dice.chain import digest
from overbear_domain.fields import extra, fields_in, labels, no_such_field, type_of
from overbear_domain.fight.decide.conditions import with_conditions
from overbear_domain.fight.decide.naming import is_opaque, numbered, on_known_sides, stem_of
from overbear_domain.fight.model.combatant import EXTRAS, SHEET, Combatant
from overbear_domain.fight.model.events import Added, Edited
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.pictures import PORTRAIT
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.refusal import Refused, UnknownName, invalid
from overbear_domain.values import Message, parse, quoted, without_inner_nulls, without_nulls

_SLUG_LENGTH = 48


def add(
    rules: Rules, game: AnyGame, sheets: Sequence[Message], nonce: str, disguised: bool = False
) -> Added[Combatant]:
    if len(game.combatants) + len(sheets) > limits.COMBATANTS:
        raise Refused("limit", f"A fight holds {limits.COMBATANTS} combatants at most.")
    # The fight's own total is checked later. This spares reading a horde of copies that could never fit.
    if sum(_rows_in(rules, sheet) for sheet in sheets) > limits.ALL_WEAPONS_AND_POWERS:
        most = limits.ALL_WEAPONS_AND_POWERS
        raise Refused("limit", f"A fight holds {most:,} weapons and powers at most, on everyone together.")
    sheets = numbered(game, on_known_sides(game, sheets))
    taken = set(game.combatants)
    chosen = {sheet["id"] for sheet in sheets if isinstance(sheet.get("id"), str)}
    new_ids, newcomers = _NewIds(taken | chosen, nonce, "opaque_ids" in game.corrections), []
    for number, sheet in enumerate(sheets, 1):
        name = sheet.get("name")
        subject = (
            name[: limits.NAME_LENGTH] if isinstance(name, str) and name.strip() else f"Combatant {number}"
        )
        _check_fields(rules, sheet, subject, also="id")
        hp = sheet.get("hp")
        filled = _tidied(rules, without_nulls(sheet, rules.combatant))
        if sheet.get("max_hp") is None:
            filled["max_hp"] = max(hp, 1) if type(hp) is int else 1
        if sheet.get("id") is None:
            filled["id"] = new_ids.make(subject, disguised or sheet.get("hidden") is True)
        combatant = parse(filled, rules.combatant, subject)
        if combatant.id in taken:
            raise invalid(f"{subject}: the id {quoted(combatant.id)} is taken.")
        if combatant.id == "__proto__":  # JavaScript's objects cannot hold that key.
            raise invalid(f"{subject}: choose another id.")
        if combatant.hp > combatant.max_hp:
            raise _above_full(combatant)
        taken.add(combatant.id)
        newcomers.append(combatant)
    return Added(tuple(rules.admit(game, newcomers)))


def _rows_in(rules: Rules, sheet: Message) -> int:
    """Of all the tables among its extras."""
    lists = [value for name in rules.extras if isinstance(value := sheet.get(name), list | tuple)]
    return sum(len(rows) for rows in lists if rows and isinstance(rows[0], dict))


class _NewIds:
    """Made from names. The hidden get random ones, which tell nothing and leave no gap in others' numbers."""

    def __init__(self, reserved: set[str], nonce: str, opaque: bool) -> None:
        self._reserved, self._nonce, self._opaque = reserved, nonce, opaque
        # Each name goes on from its last number, or a horde of namesakes would cost its square.
        self._numbers: defaultdict[tuple[str, bool], Iterator[int]] = defaultdict(count)

    def make(self, name: str, hidden: bool) -> str:
        letters = "".join(
            each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each)
        )
        slug = "-".join(re.findall(r"[^\W_]+", letters.lower()))[:_SLUG_LENGTH] or "combatant"
        numbers = self._numbers[slug, hidden]
        if hidden and self._opaque:
            ids = (f"c_{digest(f'{self._nonce}|{number}')[:8]}" for number in self._numbers["", hidden])
        elif hidden:
            ids = (f"{slug}_{digest(f'{self._nonce}|{number}')[:4]}" for number in numbers)
        else:
            ids = (f"{slug}-{number + 1}" if number else slug for number in numbers)
        id = next(id for id in ids if id not in self._reserved)
        self._reserved.add(id)
        return id


def sheet_of(rules: Rules, combatant: Combatant) -> Message:
    """What `add` would need to make his like, in some other place."""
    whole: Message = to_builtins(combatant)
    sheet = {name: whole[name] for name in (*SHEET, *rules.sheet, PORTRAIT) if whole[name] is not None}
    return sheet | {name: whole[name] for name in extras_of(rules, combatant)}


def extras_of(rules: Rules, combatant: Combatant) -> Message:
    """Those that are not at their defaults."""
    defaults = _extra_defaults(rules).items()
    return {name: value for name, default in defaults if (value := getattr(combatant, name)) != default}


@cache
def _extra_defaults(rules: Rules) -> Message:
    defaults = {field.name: field.default for field in fields(rules.combatant)}
    return {name: defaults[name] for name in (*EXTRAS, *rules.extras)}


def copy(rules: Rules, game: AnyGame, original: Combatant, copies: int, nonce: str) -> Added[Combatant]:
    stem = stem_of(original.name)
    names = {each.name for each in game.combatants.values() if original.hidden or not each.hidden}
    free_names = (name for number in count(2) if (name := f"{stem} {number}") not in names)
    sheet = sheet_of(rules, original) | {"hp": original.max_hp}
    # If the original's id keeps his name a secret, so must those of his copies.
    disguised = "opaque_ids" in game.corrections and is_opaque(original.id)
    return add(rules, game, [sheet | {"name": next(free_names)} for _ in range(copies)], nonce, disguised)


def edit(rules: Rules, game: AnyGame, combatant: Combatant, wanted: Message) -> Edited[Combatant]:
    _check_fields(rules, wanted, combatant.name, also="conditions")
    (wanted,) = on_known_sides(game, [wanted])
    old: Message = to_builtins(combatant)
    edited = parse(old | _tidied(rules, wanted), rules.combatant, combatant.name)
    if edited.hp > edited.max_hp:
        if wanted.keys() >= {"hp", "max_hp"}:
            raise _above_full(edited)
        edited = replace(edited, max_hp=edited.hp) if "hp" in wanted else replace(edited, hp=edited.max_hp)
    conditions = tuple(sorted(set(edited.conditions)))
    if "conditions" in wanted:
        as_shown = replace(edited, conditions=combatant.conditions)
        edited = with_conditions(rules, game.options, as_shown, frozenset(conditions))
    if combatant.gone and wanted.get("at"):  # To give him a place is to bring him back.
        edited = replace(edited, gone=None)
    (edited,) = rules.admit(game, [edited])
    new: Message = to_builtins(edited) | {"conditions": conditions}
    shown = (*SHEET, *rules.sheet, *EXTRAS, *rules.extras, *rules.figures, PORTRAIT, "conditions")
    return Edited(
        edited, tuple((name, flat(old[name]), flat(new[name])) for name in shown if old[name] != new[name])
    )


def flat(value: Any) -> Any:
    """A list or a group of fields in a few words. What has a name goes by it."""
    if isinstance(value, dict):
        return value.get("name") or ", ".join(f"{name} {flat(each)}" for name, each in value.items())
    return ", ".join(str(flat(each)) for each in value) if isinstance(value, tuple | list) else value


def _check_fields(rules: Rules, given: Message, subject: str, also: str) -> None:
    known = (*SHEET, *rules.sheet, *EXTRAS, *rules.extras, *rules.figures, PORTRAIT, also)
    if unknown := [name for name in given if name not in known]:
        offered = {name: label for name, label in labels(rules.combatant).items() if name in known}
        problem = no_such_field(unknown[0], offered)
        raise UnknownName(f"{subject}: on this sheet {problem}", f"the field {quoted(unknown[0])}")


def _tidied(rules: Rules, sheet: Message) -> Message:
    """With places as people type them, such as 712 for the hex 0712. An extra left blank is its default."""
    extras = {
        name: default if sheet[name] is None else without_inner_nulls(sheet[name])
        for name, default in _extra_defaults(rules).items()
        if name in sheet
    }
    return (
        sheet
        | extras
        | {
            name: tidy(unicodedata.normalize("NFKC", str(sheet[name])))
            for name, tidy in _tidiers(rules)
            if type(sheet.get(name)) in (str, int)
        }
    )


@cache
def _tidiers(rules: Rules) -> list[tuple[str, Callable[[str], str]]]:
    by_name = fields_in(type_of(rules.combatant))
    return [(name, tidy) for name, field in by_name.items() if (tidy := extra(field.type, "tidy"))]


def _above_full(combatant: Combatant) -> Refused:
    hp, full = combatant.hp, combatant.max_hp
    return invalid(f"{combatant.name}: Hit points are {hp:,}, above the Full hit points of {full:,}.")
