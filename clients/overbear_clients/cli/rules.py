"""`overbear rules`: the rule sets, and each one's defaults as a file of house rules."""

import json
import textwrap
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer

_WIDTH = 100


def rules(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A rule set. Without one, they are listed.")
    ] = None,
) -> None:
    """Print a rule set's tables and rulings as a TOML file, to edit into house rules."""
    from overbear_domain.rulesets.description import describe
    from overbear_domain.rulesets.registry import RULE_SETS, rule_set

    if name is None:
        for each in RULE_SETS.values():
            print(f"{each.name:8}{each.title}. {each.about}")
    else:
        print("\n".join(_house_rules_file(describe(rule_set(name)))))


def _house_rules_file(description: Mapping[str, Any]) -> Iterator[str]:
    yield from _comment(
        f"House rules for {description['name']} ({description['title']}). These are the defaults: change "
        "what you like, and delete the rest if you wish. Give the file to a new fight, or to "
        "`overbear simulate --options`."
    )
    for option in description["options"]:
        yield ""
        yield from _comment(" ".join(_remarks(option)))
        yield from _setting(option["name"], option["default"])


def _remarks(option: Mapping[str, Any]) -> Iterator[str]:
    yield f"{option['label']}."
    if about := option.get("about"):
        yield about
    if "choices" in option:
        yield f"One of {', '.join(map(_toml, option['choices']))}."
    elif "min" in option and "max" in option:
        yield f"From {option['min']} to {option['max']}."


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="# ", subsequent_indent="# ")


def _setting(name: str, value: object) -> list[str]:
    if value is None:
        return [f"# {name} ="]  # TOML has no null.
    line = f"{name} = {_toml(value)}"
    if len(line) > _WIDTH and isinstance(value, list | tuple):
        return [f"{name} = [", *(f"    {_toml(row)}," for row in value), "]"]
    return [line]


def _toml(value: object) -> str:
    """Tables are written inline, so that a row of the rules is a line of the file."""
    match value:
        case dict():
            pairs = (f"{key} = {_toml(item)}" for key, item in value.items() if item is not None)
            return f"{{ {', '.join(pairs)} }}"
        case list() | tuple():
            return f"[{', '.join(map(_toml, value))}]"
        case _:
            return json.dumps(value, ensure_ascii=False)
