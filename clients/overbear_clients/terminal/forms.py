"""A form's fields in plain words, as in `bow, damage 1d6, range 3/6/9`, read by the server's description."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from overbear_clients.terminal.lookup import InputError

Field = Mapping[str, Any]
Values = dict[str, Any]

_LONGEST_FORM = 10_000
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,9})(\.[0-9]{1,9})?(?: ?(?:ft|feet|lbs?|hex|hexes))?", re.IGNORECASE)
_UNIT = re.compile(r" \(.*\)$")
_FLAGS = {"": True, "yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_DASHES = str.maketrans("\u2212\u2013", "--")


def read_form(text: str, fields: Sequence[Field], current: Mapping[str, Any] | None = None) -> Values:
    """The fields that the text sets. Groups and lists of rows come whole, as changes to `current`."""
    if len(text) > _LONGEST_FORM:
        raise InputError(f"A line of fields may have {_LONGEST_FORM:,} characters at most.")
    values: Values = {}
    for clause in _clauses(text, fields):
        field, words, is_denied = _field_of(clause, fields)
        name, is_table = field["name"], field["kind"] == "table"
        if name in values and not is_table:
            raise InputError(f"{field['label']} is given twice.")
        before = values.get(name, (current or {}).get(name, field["default"]))
        if is_table:
            values[name] = _rows(words, field, before or [], is_denied)
        elif is_denied and words:
            raise InputError(f'To take {field["label"]} away, type only "no {_names(field)[0]}".')
        elif is_denied:
            values[name] = False if field["kind"] == "flag" else None
        else:
            values[name] = _value(words, field, before)
    return values


def read_named_form(text: str, fields: Sequence[Field]) -> Values:
    """The same, for one that begins with its name."""
    name, rest = _name_and_rest(text)
    return {"name": name} | read_form(rest, fields)


def _name_and_rest(text: str) -> tuple[str, str]:
    name, _, rest = text.partition(",")
    if not name.strip():
        raise InputError("Give it a name first, and then a comma.")
    return name.strip(), rest


def _clauses(text: str, fields: Sequence[Field]) -> Iterator[str]:
    """Split at the commas outside brackets. A long text, such as a note, takes the rest of the line."""
    long_texts = [field for field in fields if field.get("multiline")]
    depth = start = 0
    for mark in re.finditer(r"^|[(),]", text):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if depth < 0:
            break
        if depth == 0 and mark[0] in (",", ""):
            yield from filter(None, [text[start : mark.start()].strip()])
            start = mark.end()
            if any(_after_its_name(text[start:].strip(), field) for field in long_texts):
                break
    if depth:
        raise InputError("The brackets do not pair up.")
    yield from filter(None, [text[start:].strip()])


def _names(field: Field) -> list[str]:
    names = [field["name"].replace("_", " "), _UNIT.sub("", field["label"]).lower(), field["name"]]
    singular = names[0].removesuffix("s")  # As in "weapon (bow)" and "1 turn".
    return [singular, *names] if field["kind"] == "table" else [*names, singular]


def _after_its_name(clause: str, field: Field) -> list[str]:
    """What is left of the clause, for each of the field's names that begins it."""
    found = (
        re.match(rf"{re.escape(name)}(?![a-z_])[\s:=]*(.*)", clause, re.IGNORECASE | re.DOTALL)
        for name in _names(field)
    )
    return [each[1] for each in found if each]


def _field_of(clause: str, fields: Sequence[Field]) -> tuple[Field, str, bool]:
    """The field with the longest name that fits, its value as typed, and whether "no" came before it."""
    denial = re.match(r"not?\s+", clause, re.IGNORECASE)
    named = clause[denial.end() :] if denial else clause
    if figure_first := re.fullmatch(r"([+\u2212-]?[0-9]+)\s+(.+)", named):
        named = f"{figure_first[2]} {figure_first[1]}"
    if readings := [(field, words) for field in fields for words in _after_its_name(named, field)]:
        return *min(readings, key=lambda reading: len(reading[1])), bool(denial)
    for field in fields:
        is_choice = clause.lower() in field.get("choices", ())
        if is_choice or (field["name"] == "modifier" and _NUMBER.fullmatch(clause.translate(_DASHES))):
            return field, clause, False
    known = (
        f"There are: {', '.join(_names(field)[0] for field in fields)}." if fields else "It takes no more."
    )
    raise InputError(f'"{clause[:40]}" names no field here. {known}')


def _value(words: str, field: Field, before: Any) -> Any:
    kind, label = field["kind"], field["label"]
    if kind == "flag":
        if words.lower() not in _FLAGS:
            raise InputError(f'{label} takes no figure: type "{_names(field)[0]}", with or without "no".')
        return _FLAGS[words.lower()]
    if not words:
        raise InputError(f"Type what {label} should be after its name.")
    match kind:
        case "integer" | "number":
            return _number(words, label)
        case "list":
            return [_number(each, label) for each in re.split(r"[\s/,]+", _inside(words).strip())]
        case "choice":
            chosen = (
                each for each in field["choices"] if str(each).replace("_", " ").lower() == words.lower()
            )
            return next(chosen, words)
        case "group":
            return _group(words, field, before)
    return int(words) if field.get("or_number") and re.fullmatch("[0-9]{1,9}", words) else words


def _number(words: str, label: str) -> int | float:
    if not (found := _NUMBER.fullmatch(words.translate(_DASHES))):
        raise InputError(f'{label} takes a number, not "{words[:40]}". Put a comma between fields.')
    return float("".join(found.groups())) if found[3] else int(found[1] + found[2])


def _inside(words: str) -> str:
    return words[1:-1] if words.startswith("(") and words.endswith(")") else words


def _group(words: str, field: Field, before: Any) -> Any:
    fields = field["fields"]
    if "single" in field and _NUMBER.fullmatch(words):
        return _number(words, field["label"])
    if not words.startswith("("):
        # Without them, what follows the next comma would be taken for a field of the form around it.
        raise InputError(f"Put what goes with {field['label']} in brackets, as in {_names(field)[0]} (…).")
    if "single" in field and not isinstance(before, dict):
        before = {each["name"]: before for each in fields}
    if fields[0]["name"] != "name":
        return _changed(before or {}, _inside(words), fields)
    name, rest = _name_and_rest(_inside(words))
    return _changed(before if before and _is_called(before, name) else {"name": name}, rest, fields)


def _changed(before: Mapping[str, Any], text: str, fields: Sequence[Field]) -> Values:
    after = {**before, **read_form(text, fields, before)}
    return {name: value for name, value in after.items() if value is not None}


def _is_called(row: Mapping[str, Any], name: str) -> bool:
    return bool(row["name"].casefold() == name.casefold())


def _rows(words: str, field: Field, rows: Sequence[Values], is_denied: bool) -> list[Values]:
    """With one row added, changed or taken away. "no weapons" takes them all."""
    if is_denied and not words:
        return []
    name, _ = _name_and_rest(_inside(words))
    old = next((row for row in rows if _is_called(row, name)), None)
    if is_denied:
        if old is None:
            raise InputError(f'{field["label"]} has none called "{name[:40]}".')
        return [row for row in rows if row is not old]
    new = _group(words, field, old)
    return [new if row is old else row for row in rows] if old else [*rows, new]


def write_form(values: Mapping[str, Any]) -> list[str]:
    """Each field that is set, in the words that would set it."""
    return [clause for name, value in values.items() for clause in _written(name.replace("_", " "), value)]


def _written(name: str, value: Any) -> list[str]:
    if value is None or value is False or value in ("", []):
        return []
    if value is True:
        return [name]
    if isinstance(value, dict):
        rest = write_form({key: each for key, each in value.items() if key != "name"})
        return [f"{name} ({', '.join([value['name'], *rest] if 'name' in value else rest)})"]
    if not isinstance(value, list):
        return [f"{name} {value}"]
    if isinstance(value[0], dict):
        return [clause for row in value for clause in _written(name.removesuffix("s"), row)]
    return [f"{name} {('/' if isinstance(value[0], int) else '+').join(map(str, value))}"]
