"""Reaching into another program's objects, any part of which may be missing or of another type."""

from typing import Any

from overbear_server.files.rosters.entries import cell_text


def at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *path: str) -> str:
    """Foundry keeps a figure either bare or under `value`, by its version."""
    found = at(value, *path)
    return cell_text(found.get("value") if isinstance(found, dict) else found)


def objects_at(value: Any, *path: str) -> list[dict[str, Any]]:
    found = at(value, *path)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []
