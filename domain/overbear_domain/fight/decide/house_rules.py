"""House rules as people type them: a TOML file, give or take capitals, quotes and what a word processor does.

Whatever is valid as it stands is taken as it stands, so that a stored fight's house rules never change.
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec import inspect, to_builtins

from overbear_domain import limits
from overbear_domain.fields import alternatives, extra, fields_in, item_of, label_of, most_items, type_of
from overbear_domain.fight.model.ruleset import Preset
from overbear_domain.refusal import Refused, invalid
from overbear_domain.values import Message, parse, plain, quoted, without_nulls

_SUBJECT = "House rules"
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u2212\u2013\u2014", '"""\'\'---')

# Each closing quote is optional and nothing is given back, so that one pass reads any text.
_WORD = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)"""
_TOKEN = re.compile(
    r'#[^\n]*+|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"*+'
    r"|'''(?:[^']|'(?!''))*+'*+"
    rf"|{_WORD}(?:(?P<deep>(?:[ \t]*+\.[ \t]*+{_WORD}){{{limits.NESTING}}}))?"
)
_SIMPLE_SETTING = re.compile(
    r"""^[ \t]*+(?P<name>\w[\w '-]*+)[=:][ \t]*+"""
    r"""(?P<value>"[^"\n]*+"|[\w+-][\w ,/+-]*+|\[[\w ,]++\])[ \t]*+(?:#.*)?$""",
    re.MULTILINE,
)


def read_house_rules(given: Message | str | None, kind: Any) -> Any:
    """The options of `kind`, from an object or the text of a file. What is left out keeps its default."""
    data = without_nulls(plain(_read_toml(given) if isinstance(given, str) else given or {}), kind)
    try:
        return _with_preset(data, kind)
    except Refused:
        return _with_preset(_as_meant(data, type_of(kind)), kind)


def _with_preset(data: Message, kind: Any) -> Any:
    """A preset sets whichever of its options are not given."""
    options = parse(data, kind, _SUBJECT)
    for preset in presets_of(kind):
        if preset.name == options.preset:
            return parse(dict(preset.options) | data, kind, _SUBJECT)
    return options


@lru_cache(maxsize=64)
def as_house_rules(options: Any) -> Message:
    """Those that differ from their defaults or from the chosen preset. Read again, they give the same."""
    kind = type(options)
    defaults: Message = to_builtins(kind())
    preset = next((dict(each.options) for each in presets_of(kind) if each.name == options.preset), {})
    return {
        name: value
        for name, value in to_builtins(options).items()
        if value != defaults[name] or value != preset.get(name, value)
    }


def presets_of(kind: Any) -> tuple[Preset, ...]:
    """Options that have any list them in the `extra` of their field `preset`."""
    field = fields_in(type_of(kind)).get("preset")
    return extra(field.type, "presets") if field else ()


def _read_toml(text: str) -> Message:
    if len(text) > limits.HOUSE_RULES_LENGTH:
        raise Refused("limit", f"House rules may have {limits.HOUSE_RULES_LENGTH:,} characters at most.")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    try:
        return _load(text)
    except ValueError:
        mended = _SIMPLE_SETTING.sub(_in_quotes, unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY))
    try:
        return _load(mended)
    except tomllib.TOMLDecodeError as error:
        raise invalid(_unreadable(str(error), text.split("\n"))) from None
    except ValueError:  # Python will not read a number of thousands of digits.
        raise invalid("House rules: one of the numbers is far too long.") from None


def _load(text: str) -> Message:
    """tomllib's time and memory grow with the square of a dotted name's length, so that is refused first."""
    too_deep = Refused("limit", f"House rules may nest {limits.NESTING} levels deep at most.")
    if any(token["deep"] for token in _TOKEN.finditer(text)):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None


def _in_quotes(setting: re.Match[str]) -> str:
    """`Dead at: -5` becomes valid TOML, and `_as_meant` does the rest."""
    name, value = setting["name"].strip(), setting["value"].strip()
    value = value[1:-1] if value[0] in '"[' else value
    return f'"{name}" = "{value}"'


def _unreadable(error: str, lines: list[str]) -> str:
    """tomllib tells where and why only in words."""
    at = re.search(r"\(at line (\d+),", error)
    number = min(int(at[1]), len(lines)) if at else len("\n".join(lines).rstrip().split("\n"))
    line = f"House rules: line {number}, {quoted(lines[number - 1].strip())},"
    if error.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return f"{line} sets something for the second time."
    return f"{line} cannot be read. Give each rule a line: its name, an equals sign, and its value."


def _as_meant(value: Any, kind: inspect.Type) -> Any:
    """The value as `kind` would have it, where the meaning is plain. Otherwise it is left to be refused."""
    if isinstance(value, dict):
        fields = fields_in(kind)
        return _fields_as_meant(value, fields) if len(value) <= 2 * len(fields) else value
    if item := item_of(kind):
        items = value.replace(",", " ").split() if isinstance(value, str) and not fields_in(item) else value
        if not isinstance(items, list):
            return value
        if len(items) > (most := most_items(kind)):
            raise invalid(f"House rules: a list or table has {len(items):,} entries, and may have {most:,}.")
        if tidy := extra(item, "tidy"):
            return [_tidied(each, tidy) for each in items]
        return [_as_meant(each, item) for each in items]
    if tidy := extra(kind, "tidy"):
        return _tidied(value, tidy)
    return _word_as_meant(value, kind) if isinstance(value, str) else value


def _tidied(value: object, tidy: Callable[[str], str]) -> object:
    return tidy(str(value)) if type(value) in (str, int) else value


def _fields_as_meant(data: Message, fields: dict[str, inspect.Field]) -> Message:
    """A field may go by its name or by its label."""
    names = {_bare(spelling): name for name, field in fields.items() for spelling in (label_of(field), name)}
    meant = {}
    for key, value in data.items():
        if (name := names.get(_bare(key))) is None:
            meant[key] = value
        elif name in meant:
            raise invalid(f"House rules: {label_of(fields[name])} is set twice.")
        else:
            meant[name] = _as_meant(value, fields[name].type)
    return meant


def _word_as_meant(word: str, kind: inspect.Type) -> object:
    typed = unicodedata.normalize("NFKC", word).translate(_TYPOGRAPHY).strip()
    for each in alternatives(kind):
        if isinstance(each, inspect.IntType) and re.fullmatch(r"[+-]? ?[0-9]{1,15}", typed):
            return int(typed.replace(" ", ""))
        if isinstance(each, inspect.BoolType) and typed.lower() in _FLAGS:
            return _FLAGS[typed.lower()]
        if isinstance(each, inspect.LiteralType):
            return next((choice for choice in each.values if _bare(str(choice)) == _bare(typed)), word)
    return word


def _bare(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())
