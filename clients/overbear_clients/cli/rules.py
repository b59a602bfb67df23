"""`overbear rules`: the rule sets, and each one's defaults as a file of house rules."""

import json
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

import typer

from overbear_clients.cli.failure import Failure

_WIDTH = 100
_NAME_WIDTH = 18


def rules(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A rule set. Without one, they are listed.")
    ] = None,
    sheet: Annotated[bool, typer.Option("--sheet", help="List a combatant's fields instead.")] = False,
) -> None:
    """Print a rule set's tables and rulings as a TOML file, to edit into house rules."""
    from overbear_domain.rulesets.description import describe
    from overbear_domain.rulesets.registry import RULE_SETS, rule_set

    if name is None and sheet:
        raise Failure("Name the rule set whose sheet to list, as in `overbear rules hex --sheet`.")
    if name is None:
        for each in RULE_SETS.values():
            presets = "".join(f" Preset: {preset['name']}." for preset in describe(each)["presets"])
            print(f"{each.name:8}{each.title}. {each.about}{presets}")
    elif sheet:
        description = describe(rule_set(name))
        print("\n".join(_sheet([*description["sheet"], *description["extras"]])))
    else:
        print("\n".join(_house_rules_file(describe(rule_set(name)))))


def _house_rules_file(description: Mapping[str, Any]) -> Iterator[str]:
    yield from _comment(
        f"House rules for {description['name']} ({description['title']}). These are the defaults: change "
        "what you like, and delete the rest if you wish. Give the file to a new fight, or to "
        "`overbear simulate --options`."
    )
    presets = description["presets"]
    for option in description["options"]:
        name = option["name"]
        set_by = [
            f"{each['name']} makes it {_toml(each['options'][name])}"
            for each in presets
            if name in each["options"]
        ]
        yield ""
        yield from _comment(" ".join([*_remarks(option), *(f"The preset {each}." for each in set_by)]))
        if name == "preset":
            for preset in presets:
                yield from _comment(f"{preset['label']}: {preset['about']}")
                yield f"# preset = {_toml(preset['name'])}"
        elif set_by:
            # Written out, its default would overrule the preset.
            yield from (f"# {line}" for line in _setting(name, option["default"]))
        else:
            yield from _setting(name, option["default"])


def _sheet(fields: Sequence[Mapping[str, Any]], indent: str = "") -> Iterator[str]:
    """A field to a line, and beneath a group its own."""
    for field in fields:
        remarks = [*_remarks(field)]
        if field["required"]:
            remarks.append("Required.")
        elif field["default"] not in (None, False, "", ()):
            remarks.append(f"By default {field['default']}.")
        heading = f"{indent + field['name']:{_NAME_WIDTH}}"
        yield from textwrap.wrap(
            " ".join(remarks), _WIDTH, initial_indent=heading, subsequent_indent=" " * _NAME_WIDTH
        )
        yield from _sheet(field.get("fields", ()), indent + "  ")


def _remarks(option: Mapping[str, Any]) -> Iterator[str]:
    yield f"{option['label']}."
    if about := option.get("about"):
        yield about
    if "choices" in option:
        yield f"One of {', '.join(map(_toml, option['choices']))}."
    elif option.get("min") is not None and option.get("max") is not None:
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
