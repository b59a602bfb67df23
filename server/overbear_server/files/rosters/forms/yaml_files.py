"""YAML: a file of it, or an Obsidian `statblock` among Markdown."""

import re
from typing import Any

import yaml

from overbear_server.files.rosters.errors import RosterError
from overbear_server.files.rosters.limits import MAX_CELLS, MAX_NESTING

# A file of lone `label: value` lines is left to the reader of manuals' entries, which forgives more.
_NESTED_NAME = re.compile(r"^(?:[ ]*+- name:|[ ]++name:|[a-z_]++:\n[ ]++(?:- )?[a-z_]++: )", re.MULTILINE)
_NO_YAML = re.compile(r"^(?![\w\"' -]{1,60}:(?: |$)|[ #%-]|\.\.\.|$)", re.MULTILINE)


def is_yaml(text: str) -> bool:
    return _NESTED_NAME.search(text) is not None and _NO_YAML.search(text) is None


def yaml_documents(text: str, first_line: int = 1) -> list[Any]:
    """Every value stays text, or `1-1`, `010` and `no` would not reach our readers as they were written."""
    try:
        _check_size(text)
        return [document for document in yaml.load_all(text, yaml.CBaseLoader) if document]
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        raise RosterError(f"Line {line} is not YAML: {error.problem}.") from None
    except (yaml.YAMLError, UnicodeError):
        raise RosterError("This YAML holds a character that is not text.") from None


def _check_size(text: str) -> None:
    """Before anything is built: libyaml's stack has no guard, and a few aliases can stand for billions."""
    depth = 0
    for count, event in enumerate(yaml.parse(text, yaml.CBaseLoader)):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent):
            raise RosterError("This YAML has an alias (*name). Write its value out, or put it in quotes.")
        if depth > MAX_NESTING or count > MAX_CELLS:
            raise RosterError(
                f"YAML may hold {MAX_CELLS:,} keys and values, nested {MAX_NESTING} deep.", code="limit"
            )
