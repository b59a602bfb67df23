"""Telling a file's kind from its content, and handing it to that kind's reader."""

from itertools import product

from overbear_server.files.rosters.errors import RosterError, quoted, too_many_entries
from overbear_server.files.rosters.forms.fifth_edition import is_xml, xml_entries
from overbear_server.files.rosters.forms.found import Found
from overbear_server.files.rosters.forms.json_files import is_json, json_document
from overbear_server.files.rosters.forms.layout import find_layout
from overbear_server.files.rosters.forms.objects import object_entries
from overbear_server.files.rosters.forms.prose import prose_entries
from overbear_server.files.rosters.forms.tables import table_entries
from overbear_server.files.rosters.forms.workbooks import OLD_EXCEL_START, ZIP_START, workbook_grids
from overbear_server.files.rosters.forms.yaml_files import is_yaml, yaml_documents
from overbear_server.files.rosters.limits import MAX_BYTES, MAX_ENTRIES, TOO_LARGE
from overbear_server.files.text import NotText, decode, telling_words, unfenced

_UNREAD = {
    OLD_EXCEL_START: "This is an old xls workbook, or one with a password. Save it as xlsx or CSV.",
    b"%PDF-": "This is a PDF. Copy the text from its page, and paste that.",
}


def find_entries(content: str | bytes, rules: str | None, sheet: str | None, encoding: str | None) -> Found:
    """At least one entry, or RosterError."""
    if len(content) > MAX_BYTES:
        raise RosterError(TOO_LARGE, code="limit")
    if isinstance(content, str):
        found = _in_text(content, rules)
    elif unread := next((advice for start, advice in _UNREAD.items() if content.startswith(start)), None):
        raise RosterError(unread)
    elif content.startswith(ZIP_START):
        found = _in_workbook(content, rules, sheet)
    else:
        text, notes = _decode(content, encoding)
        found = Found(notes=notes) + _in_text(text, rules)
    if len(found.entries) > MAX_ENTRIES:
        raise too_many_entries()
    if not found.entries:
        raise RosterError(
            "No headings were found with rows under them, and no stat block, so there are no combatants. "
            'A list starts with a row such as "Name, Side, HP". A stat block is such as "Orc: AC 6; HD 1".'
        )
    return found


def _in_text(text: str, rules: str | None) -> Found:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    bare = unfenced(text) if "```" in text and "```statblock" not in text else text
    try:
        if is_json(bare):
            return object_entries(json_document(bare), rules)
    except RecursionError:
        raise RosterError("This JSON is nested too deeply.") from None
    if is_xml(bare):
        return Found(xml_entries(bare))
    if is_yaml(bare):
        documents = yaml_documents(bare)
        return object_entries(documents[0] if len(documents) == 1 else documents, rules)
    return prose_entries(text, rules)


def _decode(content: bytes, chosen: str | None) -> tuple[str, list[str]]:
    """With a note where the encoding is a guess, since a file does not name its code page."""
    try:
        text, guesses = decode(content, chosen)
    except NotText as problem:
        raise RosterError(
            f"This file {problem}. Choose its encoding, or save it as xlsx or UTF-8 CSV."
        ) from None
    return text, [_guess_note(content, *guesses)] if guesses else []


def _guess_note(content: bytes, used: str, *rivals: str) -> str:
    """It shows a word on which the guess depends, if another code page was likely too."""
    advice = "If names look wrong, choose another encoding."
    for rival, word in product(rivals, telling_words(content)):
        ours, theirs = word.decode(used, "replace"), word.decode(rival, "replace")
        if ours != theirs:
            readings = f"which gives {quoted(ours)} where {rival} gives {quoted(theirs)}"
            return f"The file was read as {used}, {readings}. {advice}"
    return f"The file was read as {used}. {advice}"


def _in_workbook(content: bytes, rules: str | None, wanted: str | None) -> Found:
    grids = workbook_grids(content)
    if wanted is not None and wanted not in grids:
        raise RosterError(f"There is no sheet {quoted(wanted)}, only {', '.join(map(quoted, grids))}.")
    layouts = {
        title: layout
        for title in grids
        if wanted in (None, title) and (layout := find_layout([grids[title]]))
    }
    if not layouts:
        return Found()
    first, *others = layouts
    left_out = f"Only the sheet {quoted(first)} was read, not {', '.join(map(quoted, others))}."
    return Found(notes=[left_out] if others else []) + table_entries(layouts[first], rules)
