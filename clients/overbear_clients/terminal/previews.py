"""What a move's preview says, in a few words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from overbear_clients.terminal.tokens import View

_MOST_NAMED = 4


def consequences(preview: Mapping[str, Any], view: View) -> Iterator[tuple[str, bool]]:
    """Each phrase, and whether it is grave enough to stand out."""
    hazard = preview.get("hazard")
    if "push" in preview:
        yield f"to {preview['push']}" if preview["push"] else "(blocked)", False
    if "fall_back" in preview and (hazard or "fouls" in preview):
        yield "· a stun drives him back", False
    if hazard:
        yield f"into {hazard['text']}", True
    if "fouls" in preview:
        yield f"into {_named([preview['fouls']], view)}, fouling both", False
    if "carries" in preview:
        yield f"and {_named([preview['carries']], view)} with him", False
    if "follows_into" in preview:
        yield f"and you follow into {preview['follows_into']['text']}", True
    if hazards := preview.get("hazards"):
        best = min(hazards, key=lambda each: (each["hazard"]["kind"] != "drop", each["cost"]))
        yield f"{best['cost']} Impact from {best['hazard']['text']}", True
    if "band" in preview:
        cover = f", covered by {_named(preview['cover'], view)}" if preview["cover"] else ""
        yield f"{preview['band'].lower()}, {preview['distance']} hexes{cover}", False
    if preview.get("radius") or preview.get("caught") == []:
        yield from _catch(preview, view)


def _catch(preview: Mapping[str, Any], view: View) -> Iterator[tuple[str, bool]]:
    friends = preview["friends"]
    if others := [id for id in preview["caught"] if id not in friends]:
        yield f"catches {_named(others, view)}", False
    if friends:
        yield (
            f"{'and' if others else 'catches'} friend{'s' * (len(friends) > 1)} {_named(friends, view)}",
            True,
        )
    elif not others:
        yield "catches nobody in sight", False


def _named(ids: Sequence[str], view: View) -> str:
    # The moves may be a commit ahead of the view.
    names = [view["combatants"][id]["name"] for id in ids if id in view["combatants"]]
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
