"""JSON, with the comments and trailing commas that people leave in it."""

import json
import re
from typing import Any

from overbear_server.files.rosters.errors import RosterError

_START = re.compile(r'(?:\s|(?://|#)[^\n]*+|/\*(?s:.*?)\*/)*+(?:\{\s*["}/#]|\[\s*[\[{\]/#])')
# An object set out over several lines, whatever stands round it. In a CSV cell its quotes would be doubled.
_OPENING_LINE = re.compile(r"""\{[ \t]*+\n\s*+["']?\w[\w ]*+["']?\s*+:""")
_CLOSING_LINE = re.compile(r"\n[ \t]*+\}")
# Strings are passed over, so that the slashes of an address in one are not taken for a comment.
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_COMMENT = re.compile(
    rf'(?P<before>(?:{_STRING}|[^"/#]++|/(?![/*]))*+)(?P<slip>(?://|#)[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|\Z)'
)
_TRAILING_COMMA = re.compile(rf'(?P<before>(?:{_STRING}|[^",]++|,(?!\s*+[\]}}]))*+)(?P<slip>,|\Z)')


def is_json(text: str) -> bool:
    """Also where it is not quite JSON, since its mistake should be named, and not be read as a table."""
    if (opening := _OPENING_LINE.search(text)) and _CLOSING_LINE.search(text, opening.end()):
        return True
    return _START.match(text) is not None


def json_document(text: str) -> Any:
    """One document, or a list of those on each line."""
    try:
        try:
            return _values(text)
        except json.JSONDecodeError:
            return _values(_TRAILING_COMMA.sub(_blanked, _COMMENT.sub(_blanked, text)))
    except json.JSONDecodeError as error:
        raise RosterError(f"Line {error.lineno}, column {error.colno} is not JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise RosterError("This JSON is nested too deeply, or holds a number that is too long.") from None


def _blanked(found: re.Match[str]) -> str:
    """Blanks take a slip's place, so that a mistake keeps its line and column."""
    return found["before"] + re.sub(r"[^\n]", " ", found["slip"])


def _values(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        try:
            return [json.loads(line) for line in text.split("\n") if line.strip()]
        except json.JSONDecodeError:
            raise error from None
