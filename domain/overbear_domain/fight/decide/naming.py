"""Names as the table sees them: sides that look alike are one side, and namesakes get numbers."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.events import Added, Edited
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.values import Message

_OPAQUE_ID = re.compile(r"c_[0-9a-f]{8}")


def is_opaque(id: object) -> bool:
    """Whether it is of the random kind, which tells nothing of a name."""
    return isinstance(id, str) and _OPAQUE_ID.fullmatch(id) is not None


def as_shown(name: str) -> str:
    """The same for names that differ only in case, spacing or how their letters are encoded."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def known_sides(game: AnyGame, sides: Iterable[str]) -> tuple[str, ...]:
    """Each as this fight already spells it, or else as it is first spelled here."""
    if "sides_as_shown" not in game.corrections:
        return tuple(sides)
    spellings = {as_shown(side): side for side in game.sides.added}
    return tuple(spellings.setdefault(as_shown(side), side) for side in sides)


def on_known_sides(game: AnyGame, sheets: Sequence[Message]) -> list[Message]:
    sides = iter(known_sides(game, (sheet["side"] for sheet in sheets if _is_name(sheet.get("side")))))
    return [sheet | {"side": next(sides)} if _is_name(sheet.get("side")) else sheet for sheet in sheets]


def numbered(game: AnyGame, sheets: Sequence[Message]) -> Sequence[Message]:
    """The sheets, with the next free number for each whose name is taken. One with a chosen id is left alone.

    Those in the open are numbered as if there were nobody hidden, or a gap would give him away.
    """
    if "numbered_namesakes" not in game.corrections:
        return sheets
    names, renamed = _Names(), list(sheets)
    for hidden in (False, True):
        names.reserve(each.name for each in game.combatants.values() if each.hidden == hidden)
        for place, sheet in enumerate(sheets):
            if (sheet.get("hidden") is True) != hidden or not _is_name(sheet.get("name")):
                continue
            if sheet.get("id") is None or is_opaque(sheet["id"]):
                renamed[place] = sheet | {"name": names.take(sheet["name"])}
            else:
                names.reserve([sheet["name"]])
    return renamed


def hidden_make_way(game: AnyGame, added: Added[Combatant]) -> Iterator[Edited[Combatant]]:
    """Whoever is hidden gives his name up to a newcomer in the open, and takes the next free number."""
    if "numbered_namesakes" not in game.corrections:
        return
    wanted = {as_shown(each.name) for each in added.combatants if not each.hidden}
    names = _Names()
    names.reserve(each.name for each in (*game.combatants.values(), *added.combatants))
    for each in game.combatants.values():
        if each.hidden and as_shown(each.name) in wanted:
            name = names.take(each.name)
            yield Edited(replace(each, name=name), (("name", each.name, name),))


def stem_of(name: str) -> str:
    """Without its number, and with room for another."""
    return re.sub(r" \d+$", "", name)[: limits.NAME_LENGTH - 5]


class _Names:
    def __init__(self) -> None:
        self._taken: set[str] = set()
        # Each name goes on from its last number, or a horde of namesakes would cost its square.
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def reserve(self, names: Iterable[str]) -> None:
        self._taken.update(map(as_shown, names))

    def take(self, name: str) -> str:
        stem = stem_of(name)
        while as_shown(name) in self._taken:
            name = f"{stem} {next(self._numbers[as_shown(stem)])}"
        self.reserve([name])
        return name


def _is_name(value: Any) -> bool:
    """Anything else goes on as it is, to be refused with the rest of its sheet."""
    return isinstance(value, str) and 0 < len(value) <= limits.NAME_LENGTH and not value.isspace()
