"""JSON Patch that copies only the path that changes, so a view that a caller keeps stays as it was."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any


def apply_patch(document: Any, patch: Iterable[Mapping[str, Any]]) -> Any:
    """Raises LookupError, TypeError or ValueError when the patch was not made for this document."""
    for operation in patch:
        path = [key.replace("~1", "/").replace("~0", "~") for key in operation["path"].split("/")[1:]]
        document = _apply(document, path, operation["op"], operation.get("value"))
    return document


def _apply(node: Any, path: Sequence[str], verb: str, value: Any) -> Any:
    if not path:
        return value
    key: Any = path[0]
    copy: Any
    if isinstance(node, list):
        copy, key = list(node), len(node) if key == "-" else int(key)
    else:
        copy = {**node}

    if len(path) > 1 or verb == "replace":
        copy[key] = _apply(node[key], path[1:], verb, value)
    elif verb == "remove":
        del copy[key]
    elif verb != "add":
        raise ValueError(f"unknown patch operation {verb!r}")
    elif isinstance(copy, list):
        copy.insert(key, value)
    else:
        copy[key] = value
    return copy
