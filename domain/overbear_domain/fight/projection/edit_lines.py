"""The GM's edit of a sheet, in the words of the form that he filled in."""

from typing import Any

from msgspec.inspect import StrType

from overbear_domain.fields import alternatives, fields_in, item_of, labels, type_of
from overbear_domain.fight.model.combatant import GMS_ALONE, Combatant
from overbear_domain.fight.model.story_line import Perspective
from overbear_domain.values import Value
from overbear_domain.words import listed, titled


def edit_in_words(combatant: Combatant, changes: dict[str, tuple[Any, Any]], perspective: Perspective) -> str:
    """For one who may read the sheet. Only the GM is told the old values, which were perhaps secret."""
    name = combatant.name
    deeds, figures = [], []
    for field, (old, new) in changes.items():
        if deed := _deed(field, old, new, combatant):
            deeds.append(deed)
        elif field != "conditions":  # The line that follows tells those.
            figures += _figure(field, old, new, combatant, perspective)
    if figures:
        deeds.append(f"changes {name}'s sheet: {'; '.join(figures)}")
    return f"The GM {listed(deeds or [f'adjusts {name}'])}."


def _deed(field: str, old: Any, new: Any, combatant: Combatant) -> str | None:
    name = combatant.name
    match field:
        case "name":
            return f"renames {old} to {new}"
        case "side":
            return f"puts {name} on the side of {new}"
        case "hidden":
            return f"hides {name} from the players" if new else f"reveals {name}"
        case "open":
            return f"shows {name}'s sheet to everyone" if new else f"closes {name}'s sheet"
        case "image":
            return f"gives {name} a new portrait" if new else f"takes {name}'s portrait away"
        case "at":
            return f"moves {name} to {new}" if new else f"takes {name} off the map"
    return None


def _figure(field: str, old: Any, new: Any, combatant: Combatant, perspective: Perspective) -> list[str]:
    label = labels(type(combatant))[field]
    if field == GMS_ALONE:
        return [f"{label} {'rewritten' if new else 'erased'}"]
    value = getattr(combatant, field, None)
    if isinstance(value, tuple) and _holds_ids(type(combatant), field):
        seen = [id for id in perspective.sight.seen(value) if id in perspective.combatants]
        return [f"{label} {perspective.names(seen)}"]
    if isinstance(new, bool):
        return [f"{label} {'on' if new else 'off'}"]
    if perspective.sight.gm and not isinstance(value, tuple | Value):
        return [f"{label} from {_shown(old)} to {_shown(new)}"]
    return [f"{label} now {_shown(new)}"]


def _holds_ids(kind: type[Combatant], field: str) -> bool:
    """A list of text is one of ids, and may hold those of the hidden."""
    item = item_of(fields_in(type_of(kind))[field].type)
    return item is not None and any(isinstance(each, StrType) for each in alternatives(item))


def _shown(value: object) -> str:
    if value is None or value == "":
        return "blank"
    return titled(value) if isinstance(value, str) and value[0].isalpha() and "_" in value else str(value)
