"""A value's fields as a form shows them: their labels, and in words what each will take.

A field's label is the `title` of its `Meta`, or else its name. In the `extra` of a `Meta`, `wanted` says in
words what a pattern matches, and `tidy` is a function that mends text as people type it.
"""

import math
import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any

from msgspec import inspect

from overbear_domain.words import either, titled

_SHOWN_LENGTH = 60
_PATH_STEP = re.compile(r"\.(\w+)|\[(\d+|\.\.\.)\]")
_ABOUT_A_FIELD = re.compile(r"Object (missing required|contains unknown) field `(.*)`", re.DOTALL)


type_of: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def alternatives(kind: inspect.Type) -> list[inspect.Type]:
    """The plain types that a value of this one may have, null aside."""
    if isinstance(kind, inspect.Metadata):
        return alternatives(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [each for member in kind.types for each in alternatives(member)]
    return [] if isinstance(kind, inspect.NoneType) else [kind]


def fields_in(kind: inspect.Type) -> dict[str, inspect.Field]:
    """By the names that clients use. Empty unless the type is a struct."""
    structs = [each for each in alternatives(kind) if isinstance(each, inspect.StructType)]
    return {field.encode_name: field for struct in structs for field in struct.fields}


def item_of(kind: inspect.Type) -> inspect.Type | None:
    """The type of a list's items, or None if it is no list."""
    lists = (each for each in alternatives(kind) if isinstance(each, inspect.CollectionType))
    return next((each.item_type for each in lists), None)


def most_items(kind: inspect.Type) -> float:
    lists = (each for each in alternatives(kind) if isinstance(each, inspect.CollectionType))
    return next((each.max_length for each in lists if each.max_length is not None), math.inf)


def extra(kind: inspect.Type, key: str) -> Any:
    if isinstance(kind, inspect.Metadata):
        return (kind.extra or {}).get(key) or extra(kind.type, key)
    members = kind.types if isinstance(kind, inspect.UnionType) else ()
    return next((found for member in members if (found := extra(member, key))), None)


def label_of(field: inspect.Field) -> str:
    notes = field.type.extra_json_schema if isinstance(field.type, inspect.Metadata) else None
    return str((notes or {}).get("title") or titled(field.encode_name))


def labels(kind: Any) -> Mapping[str, str]:
    """A struct's labels, by the names that clients use."""
    return {name: label_of(field) for name, field in fields_in(type_of(kind)).items()}


def no_such_field(name: str, known: Mapping[str, str]) -> str:
    """`known` holds the labels by name."""
    close = get_close_matches(name[:_SHOWN_LENGTH].lower(), known, n=1)
    return f"there is nothing called {_shown(name)}." + (f" Did you mean {known[close[0]]}?" if close else "")


def explain(error: Exception, data: object, kind: Any) -> str:
    """What msgspec's `ValidationError` found wrong with `data`, told to whoever filled in the form."""
    problem, at, path = str(error).rpartition(" - at `$")
    problem, path = (problem, path) if at else (path, "")
    place, found, value = _follow(path, type_of(kind), data)
    if about := _ABOUT_A_FIELD.fullmatch(problem):
        known = {name: label_of(field) for name, field in fields_in(found).items()}
        if about[1] == "missing required":
            return f"{', '.join([*place, known.get(about[2], titled(about[2]))])} must be filled in."
        return ": ".join([", ".join(place)] * bool(place) + [no_such_field(about[2], known)])
    return f"{', '.join(place) or 'it'} {_complaint(found, value)}."


def _follow(path: str, kind: inspect.Type, value: Any) -> tuple[list[str], inspect.Type, Any]:
    """The labels along one of msgspec's paths, and the type and the value at its end."""
    place = []
    for name, index in _PATH_STEP.findall(path):
        if name and (field := fields_in(kind).get(name)) and isinstance(value, dict):
            place.append(label_of(field))
            kind, value = field.type, value.get(name)
        elif index.isdigit() and (item := item_of(kind)) and isinstance(value, list | tuple):
            place.append(f"{'row' if fields_in(item) else 'entry'} {int(index) + 1}")
            kind, value = item, value[int(index)]
        else:
            break
    return place, kind, value


def _complaint(kind: inspect.Type, value: object) -> str:
    if value is None or (isinstance(value, str) and not value.strip()):
        return "must be filled in"
    if wanted := extra(kind, "wanted"):
        return f"must be {wanted}, not {_shown(value)}"
    kinds = alternatives(kind)
    for each in kinds:
        if complaint := _wrong_length(each, value):
            return complaint
    if any(isinstance(each, inspect.FloatType) for each in kinds):
        kinds = [each for each in kinds if not isinstance(each, inspect.IntType)]
    wanted = either(phrase for each in kinds for phrase in _wanted(each))
    is_quoted_figure = isinstance(value, str) and re.fullmatch(r"-?[0-9.]{1,15}", value)
    return f"must be {wanted}, not {'the text ' if is_quoted_figure else ''}{_shown(value)}"


def _wrong_length(kind: inspect.Type, value: object) -> str | None:
    if isinstance(kind, inspect.StrType) and isinstance(value, str):
        length, least, most, unit = len(value), kind.min_length, kind.max_length, "characters"
    elif (isinstance(kind, inspect.CollectionType) and isinstance(value, list | tuple)) or (
        isinstance(kind, inspect.DictType) and isinstance(value, dict)
    ):
        length, least, most, unit = len(value), kind.min_length, kind.max_length, "entries"
    else:
        return None
    if most is not None and length > most:
        return f"may have {most:,} {unit} at most, and has {length:,}"
    if least is not None and length < least:
        return f"needs {least:,} {unit} at least" if length else "must be filled in"
    return None


def _wanted(kind: inspect.Type) -> list[str]:
    match kind:
        case inspect.IntType():
            return [f"a whole number{_range(kind.ge, kind.le)}"]
        case inspect.FloatType():
            return [f"a number{_range(kind.ge, kind.le)}"]
        case inspect.BoolType():
            return ["yes", "no"]
        case inspect.LiteralType():
            return [titled(str(choice)) for choice in kind.values]
        case inspect.StrType():
            return ["written in words"]
        case inspect.CollectionType() | inspect.TupleType():
            return ["a table of rows" if fields_in(item_of(kind) or kind) else "a list"]
        case _:
            return ["a group of named figures"]


def _range(least: float | None, most: float | None) -> str:
    if least is not None and most is not None:
        return f" from {least:,.0f} to {most:,.0f}"
    if least is not None:
        return f" of {least:,.0f} or more"
    return "" if most is None else f" of {most:,.0f} or less"


def _shown(value: object) -> str:
    """What was given, as its sender would know it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,}"
    if isinstance(value, str):
        return repr(value[:_SHOWN_LENGTH]) + "..." * (len(value) > _SHOWN_LENGTH)
    return f"a list of {len(value):,}" if isinstance(value, list | tuple) else "a group of figures"
