"""What the rule sets ask of a sheet. It comes from their own types, so a new one needs nothing here."""

from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from overbear_domain import Refused
from overbear_domain.fight.model.combatant import SHEET
from overbear_domain.rulesets.description import describe
from overbear_domain.rulesets.registry import RULE_SETS, rule_set
from overbear_domain.values import parse
from overbear_server.files.rosters.errors import CellError, RosterError


class SheetField(msgspec.Struct, frozen=True):
    name: str
    label: str
    kind: str
    default: Any = None
    required: bool = False
    choices: tuple[Any, ...] | None = None
    min: int | float | None = None
    max: int | float | None = None
    is_extra: bool = False
    """Most sheets leave it out."""
    types: tuple[Any, ...] = ()
    """Its type in each rule set that might get it."""

    def check(self, value: object) -> None:
        if isinstance(value, int | float) and self.kind != "list":
            if self.min is not None and value < self.min:
                raise CellError(f"is too low: the least is {self.min:,}.")
            if self.max is not None and value > self.max:
                raise CellError(f"is too high: the most is {self.max:,}.")
        if all(_objection(value, type) for type in self.types):
            raise CellError(_objection(value, self.types[0]))


def _objection(value: object, type: Any) -> str | None:
    try:
        parse(value, type, "is not allowed")
    except Refused as refused:
        return str(refused)
    return None


@cache
def sheet_fields(rules: str | None) -> dict[str, SheetField]:
    """One rule set's fields by name. With no rule set: those of all, with only the common ones required."""
    if rules is None:
        return _merged([sheet_fields(name) for name in RULE_SETS])
    try:
        found = rule_set(rules)
    except Refused as refused:
        raise RosterError(str(refused)) from None
    description = describe(found)
    described = [
        *description["sheet"],
        *({**extra, "is_extra": True} for extra in description["extras"]),
        # Where play changes a figure, `add` chooses its start.
        *({**figure, "default": None} for figure in description["figures"]),
        {"name": "id", "label": "id", "kind": "text"},
    ]
    types = {field.encode_name: field.type for field in msgspec.structs.fields(found.combatant)}
    fields = msgspec.convert(described, list[SheetField])
    return {field.name: replace(field, types=(types[field.name],)) for field in fields}


def _merged(sheets: list[dict[str, SheetField]]) -> dict[str, SheetField]:
    merged = {}
    for name in dict.fromkeys(name for sheet in sheets for name in sheet):
        alike = [sheet[name] for sheet in sheets if name in sheet]
        required = name in SHEET and alike[0].required
        merged[name] = replace(alike[0], required=required, types=tuple(field.types[0] for field in alike))
    return merged
