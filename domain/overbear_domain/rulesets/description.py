"""A rule set described as data, from its own types, for forms and for files of house rules."""

from collections.abc import Iterable
from functools import cache
from typing import Any, cast, get_args

import msgspec
from msgspec import inspect
from msgspec.structs import asdict

from overbear_domain.fields import alternatives, label_of, labels
from overbear_domain.fight.decide.house_rules import presets_of
from overbear_domain.fight.model.combatant import EXTRAS, SHEET
from overbear_domain.fight.model.commands import AddEffect, Improvise
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.values import Message
from overbear_domain.words import titled

_COMMON_GLOSSARY = {
    "C11": "An attack hits when d20 + modifiers reaches THAC0 less the target's armour class.",
    "C13": "An effect that the GM has put on the combatant.",
    "C15": "A morale check is 2d10. Over his morale, he is routed.",
    "C19": "A modifier that the GM gave to this one roll.",
    "C20": "An effect may better armour class or saving throws, or leave its bearer helpless.",
    "C21": "A saving throw is a d20 plus effects, which must reach the figure on the sheet.",
    "C22": "A power's damage or healing is rolled once, for all whom it takes.",
}
_EXAMPLE_COLUMNS = 6
_SIDES = "The sides take turns, and within yours you act in any order. The last side left standing wins."
_KINDS: dict[type, str] = {
    inspect.BoolType: "flag",
    inspect.IntType: "integer",
    inspect.FloatType: "number",
    inspect.StrType: "text",
    inspect.LiteralType: "choice",
}


@cache
def describe(rules: Rules) -> Message:
    return {
        "name": rules.name,
        "title": rules.title,
        "about": rules.about,
        "sheet": _fields(rules.combatant, (*SHEET, *rules.sheet)),
        "extras": _fields(rules.combatant, (*rules.extras, *EXTRAS)),
        "figures": _fields(rules.combatant, rules.figures),
        "example": _example(rules),
        "options": _fields(rules.options),
        "presets": [asdict(each) | {"options": dict(each.options)} for each in presets_of(rules.options)],
        "conditions": rules.settable_conditions,
        "forms": _forms(rules),
        "modifiable": [verb for verb, kind in rules.actions.items() if "modifier" in labels(kind)],
        **_terrain(rules),
        "glossary": _COMMON_GLOSSARY | dict(rules.glossary),
    }


def _forms(rules: Rules) -> Message:
    common = {"effect": (AddEffect, ("name", *rules.effects)), "improvise": (Improvise, ("text", "dice"))}
    return {name: _fields(kind, names) for name, (kind, names) in {**common, **rules.forms}.items()}


def _terrain(rules: Rules) -> Message:
    """The brushes, and the field in which the command takes its places, which is its first."""
    if not rules.brushes:
        return {"terrain": []}
    command = next(kind for kind in get_args(rules.commands) if kind.__struct_config__.tag == "terrain")
    brushes = [
        asdict(brush) | {"label": titled(brush.kind), "fields": _fields(command, brush.fields)}
        for brush in rules.brushes
    ]
    return {"terrain": brushes, "terrain_takes": command.__struct_fields__[0]}


def in_brief(rules: Rules, options: object) -> list[Message]:
    """The game in a minute, with the figures of these options."""
    topics = {"Sides": _SIDES, **(rules.brief(options) if rules.brief else {})}
    return [{"title": title, "text": text} for title, text in topics.items()]


def _example(rules: Rules) -> str:
    """A short roster, made of a sample's first combatant on each of two sides."""
    combatants = rules.samples[0].combatants if rules.samples else ()
    sheets = list({each["side"]: each for each in reversed(combatants)}.values())[::-1][:2]
    fields = sorted(_fields(rules.combatant, ("name", "side", "hp", *rules.sheet)), key=_is_optional)
    shown = [each for each in fields if all(each["name"] in sheet for sheet in sheets)][:_EXAMPLE_COLUMNS]
    rows = [[each["label"] for each in shown], *([sheet[each["name"]] for each in shown] for sheet in sheets)]
    return "\n".join(", ".join(map(str, row)) for row in rows)


def _is_optional(field: Message) -> bool:
    return not field["required"]


def _fields(struct: type, names: Iterable[str] | None = None) -> list[Message]:
    fields = {each.encode_name: each for each in cast(inspect.StructType, inspect.type_info(struct)).fields}
    described = [_field(fields[name]) for name in (fields if names is None else names)]
    return sorted(described, key=lambda each: each["kind"] == "table")


def _field(field: inspect.Field) -> Message:
    kind = field.type
    notes: Message = {}
    if isinstance(kind, inspect.Metadata):
        notes = kind.extra_json_schema or {}
        kind = kind.type
    described = {
        "name": field.encode_name,
        "label": label_of(field),
        "about": notes.get("description"),
        **{name: notes.get(name) for name in ("ascending_base", "entries", "multiline")},
        # `add` fills in a missing `max_hp` from `hp`.
        "required": field.required and field.name != "max_hp",
        **_kind(kind),
    }
    default = None if field.default is msgspec.NODEFAULT else msgspec.to_builtins(field.default)
    return {key: value for key, value in described.items() if value is not None} | {"default": default}


def _kind(kind: inspect.Type) -> dict[str, Any]:
    if isinstance(kind, inspect.UnionType):
        kinds = [_kind(each) for each in alternatives(kind)]
        if len(kinds) == 2 and kinds[1]["kind"] == "group":
            return kinds[1] | {"single": {key: value for key, value in kinds[0].items() if value is not None}}
        numeric = all(each["kind"] in ("integer", "number") for each in kinds)
        return kinds[-1] if numeric or len(kinds) == 1 else {"kind": "text", "or_number": True}
    if isinstance(kind, inspect.StructType):
        return {"kind": "group", "fields": [_field(each) for each in kind.fields]}
    if isinstance(kind, inspect.VarTupleType):
        item = _kind(kind.item_type)
        if item["kind"] == "group":
            return item | {"kind": "table", "most": kind.max_length}
        return {"kind": "list", "min": item.get("min"), "max": item.get("max")}
    return {
        "kind": _KINDS.get(type(kind), "table"),
        "choices": getattr(kind, "values", None),
        "min": getattr(kind, "ge", None),
        "max": getattr(kind, "le", None),
    }
