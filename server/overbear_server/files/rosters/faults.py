"""What can be wrong with an entry's figures when each is right by itself."""

from collections.abc import Iterator, Mapping
from typing import Any

from overbear_domain import Refused
from overbear_domain.dice.notation import Notation
from overbear_domain.rulesets.adnd.sheet import Adventurer
from overbear_domain.rulesets.adnd.sheet_checks import check_sheet
from overbear_domain.values import parse
from overbear_server.files.rosters.sheets import SheetField

_ARMS = ("reach", "range", "on_hit", "weapons", "powers")
_ANYONE = {"id": "x", "name": "x", "side": "x", "hp": 1, "max_hp": 1}


def faults(figures: Mapping[str, Any], fields: Mapping[str, SheetField]) -> Iterator[tuple[str, str]]:
    """Each is a field, and the words that follow its quoted cell."""
    for name, field in fields.items():
        if field.required and name not in figures:
            yield name, "will not do, for every combatant needs one."
    hp, full, count = figures.get("hp", 0), figures.get("max_hp"), figures.get("count", 1)
    if isinstance(hp, Notation):
        if full is not None:
            yield "hp", "is to be rolled, so leave the full hit points empty."
    elif full is not None and (most := max(hp) if isinstance(hp, tuple) else hp) > full:
        yield "hp", f"has {most} hit points out of {full}. Put the current ones first."
    if isinstance(hp, tuple) and count not in (0, len(hp)):
        yield "hp", f"gives the hit points of {len(hp)}, but there are {count}."
    if "str_percent" in figures and figures.get("str") != 18:
        yield "str_percent", "is a percentile, which only a strength of 18 can have."
    if figures.get("weight") == 0:
        yield "weight", "is no weight. Leave it empty to have it estimated."
    if "id" in figures and count not in (0, 1):
        yield "id", "cannot be the id of several copies."
    for name in ("damage", *_ARMS):
        together = (name, "reach") if name == "range" else (name,)
        try:
            if name in figures:
                check_sheet(
                    parse(_ANYONE | {key: figures[key] for key in together if key in figures}, Adventurer)
                )
        except Refused as refused:
            yield name, f"is not allowed. {str(refused).removeprefix('x: ')}"
