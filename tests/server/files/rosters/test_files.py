"""Every kind of file gives what the clean one gives."""

import csv
import datetime
import io
import json
import unicodedata
import zipfile
from itertools import combinations

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from overbear_domain.analysis.simulation import muster
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_server.files.rosters import MAX_BYTES, RosterError, read_roster
from overbear_server.files.text import decode

ROWS = [
    ["name", "side", "hp", "str", "weight", "shield"],
    ["Séverine", "crew", 21, 14, 132.5, True],
    ["Björn", "crew", 30, 17, 210, False],
    ["Troll, the elder", "lurkers", 44, 20, 1100, False],
]
CLEAN = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
TITLED = [["Under the bridge; part 2"], [], *ROWS[:2], [], *ROWS[2:], [], []]


def separated(rows, delimiter=",", line_end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def with_sheet_xml(change):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(crew=ROWS))) as source,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, change(source.read(name)) if "sheet1" in name else source.read(name))
    return saved.getvalue()


def markdown(rows):
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    return "\n".join(["# Crew", "", lines[0].replace("name", "**Name**"), "|:--|--:|", *lines[1:]])


FORMS = {
    **{f"separated by {mark!r}": separated(TITLED, mark) for mark in ",;\t| "},
    **{f"lines ending {end!r}": separated(TITLED, line_end=end) for end in ["\r\n", "\r"]},
    **{
        encoding: separated(ROWS).encode(encoding)
        for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]
    },
    "Excel's separator line": "sep=;\n" + separated(ROWS, ";"),
    "aligned with spaces": "\n".join("".join(f"{cell!s:20}" for cell in row) for row in ROWS),
    "indented by a column": separated([["", *row] for row in ROWS]),
    "a column a character": separated([["The crew"], *zip(*ROWS, strict=True)]),
    "a column a character, no corner": separated(zip(*[["", *ROWS[0][1:]], *ROWS[1:]], strict=True)),
    "a table for each side": separated([*ROWS[:3], ["Lurkers"], ROWS[0][::-1], ROWS[3][::-1]]),
    "a total": separated([*ROWS, ["Total", "", 95]]),
    "in a code fence": f"```csv\n{separated(ROWS)}```\n",
    "accents apart from their letters": unicodedata.normalize("NFD", separated(ROWS)),
    "Markdown": markdown(ROWS),
    "JSON": json.dumps(CLEAN),
    "JSON in an object": json.dumps({"title": "Crew", "combatants": CLEAN}, indent=1),
    "JSON by name": json.dumps({row[0]: dict(zip(ROWS[0][1:], row[1:], strict=True)) for row in ROWS[1:]}),
    "JSON with comments": "// The crew\r# Mine\r"
    + json.dumps(CLEAN, indent=2).replace("{", '{ /* "one\n */').replace("},", "}, // next"),
    "JSON rows": json.dumps(ROWS),
    "JSON lines": "\n".join(map(json.dumps, CLEAN)),
    "xlsx": workbook(crew=TITLED),
    "xlsx behind a cover sheet": workbook(cover=[["Under the bridge"]], crew=ROWS),
    "xlsx on its side": workbook(crew=zip(*ROWS, strict=True)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_file_does(form):
    roster = read_roster(FORMS[form])
    assert (roster.combatants, roster.ignored) == (CLEAN, [])


def test_unknown_columns_are_left_out_and_listed():
    roster = read_roster(
        "#,Name,Monster,Side,HP,Gear,Alignment,Unused\n1,Orla,elf,a,9,rope,CG,\n2,Ned,,a,4,,,"
    )
    assert roster.combatants == [
        {"name": "Orla", "side": "a", "hp": 9},
        {"name": "Ned", "side": "a", "hp": 4},
    ]
    assert roster.ignored == ["#", "Monster", "Gear", "Alignment"]


def test_one_combatant_after_a_comment_is_json_and_keeps_what_only_looks_like_one():
    orla = {"name": "Orla // #2 /* */", "side": "a", "hp": 9}
    assert read_roster("// comment\n" + json.dumps(orla, indent=2)).combatants == [orla]


def test_json_in_a_cell_does_not_make_a_table_json():
    text = separated([["name", "side", "hp", "story"], ["Orla", "a", 9, json.dumps({"born": 3}, indent=2)]])
    assert read_roster(text).combatants == [{"name": "Orla", "side": "a", "hp": 9}]


def test_a_column_of_long_notes_does_no_harm():
    assert read_roster("name,side,hp,story\nOrla,a,9," + "and then " * 900).ignored == ["story"]


def test_a_rule_set_keeps_only_its_own_fields():
    text = "name,side,hp,weight,armour,vigor,hex\nOrla,a,9,130,bark + shield,2,0303"
    common = {"name": "Orla", "side": "a", "hp": 9, "shield": True}
    assert read_roster(text, "hex").combatants == [{**common, "weight": 130, "at": "0303"}]
    assert read_roster(text, "shove").combatants == [{**common, "vigor": 2}]
    assert read_roster(text, "shove").ignored == ["weight", "hex"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_what_is_read_for_a_rule_set_is_accepted_by_it(rules):
    text = "name,side,hp,wt,#at,size,melee\nOrla,a,4/9,130,3/2,huge,\nRat x2,b,1d4,1,,,1"
    fight = muster(RULE_SETS[rules], read_roster(text, rules).combatants)
    assert list(fight.game.combatants) == ["orla", "rat-1", "rat-2"]


def test_a_side_in_another_case_is_the_same_side():
    roster = read_roster("name,side,hp\nOrla,crew,9\nNed,Crew,4")
    assert {combatant["side"] for combatant in roster.combatants} == {"crew"}
    assert roster.notes == ['The side "Crew" was taken to be "crew".']


def test_a_side_can_be_given_for_those_without_one():
    assert read_roster("name,hp\nOrla,9", side="crew").combatants == [
        {"name": "Orla", "side": "crew", "hp": 9}
    ]


@pytest.mark.parametrize(
    ("code_page", "names"),
    [
        ("cp1252", ["Jörg", "Zoé", "Søren"]),
        ("cp1251", ["Орк", "Гоблин"]),
        ("cp1251", ["Орк"]),
        ("cp1254", ["Çağla", "İsmail", "Barış"]),  # noqa: RUF001
        ("cp932", ["オーク"]),
        ("cp1250", ["Łucja", "Błażej", "Dvořák"]),
        ("cp1254", ["Ayşe", "Işık"]),  # noqa: RUF001
        ("mac-roman", ["Jörg", "Zoé", "François"]),
        ("cp932", ["ゴブリン", "太郎"]),
    ],
)
def test_names_come_through_a_code_page_with_a_note_and_through_unicode_without(code_page, names):
    text = separated([["Name", "Side", "HP"], *([name, "crew", 9] for name in names)])
    for encoding in [code_page, "utf-8", "utf-16"]:
        roster = read_roster(text.encode(encoding))
        assert [each["name"] for each in roster.combatants] == names
        assert [f"read as {code_page}" in note for note in roster.notes] == [True] * (encoding == code_page)


WESTERN = "Éowyn Jörg Zoé Søren François Núñez Lúthien João Niccolò Guðrún Ned’s × ¼".split()  # noqa: SIM905


def test_short_western_rosters_are_never_taken_for_another_code_page():
    for names in [*combinations(WESTERN, 1), *combinations(WESTERN, 3)]:
        text = separated([["Name", "Side", "HP"], *([name, "crew", 9] for name in names)])
        assert decode(text.encode("cp1252"))[0] == text


def test_a_doubtful_guess_shows_a_word_both_ways():
    (note,) = read_roster("name,side,hp\nZoé,a,9\nDoğan,a,9".encode("cp1254")).notes
    assert 'cp1252, which gives "Doðan" where cp1254 gives "Doğan"' in note
    (note,) = read_roster("name,side,hp\nŁucja,a,9".encode("cp1250")).notes
    assert 'cp1250, which gives "Łucja" where cp1252 gives "£ucja"' in note


def test_an_encoding_can_be_named():
    content = separated([["name", "side", "hp"], ["Ψυχή", "crew", 9]]).encode("cp1253")
    assert read_roster(content, encoding="cp1253").combatants[0]["name"] == "Ψυχή"
    for wrong in ["utf-8", "no such encoding", "\0"]:
        with pytest.raises(RosterError, match="cannot be read as"):
            read_roster(content, encoding=wrong)


def test_the_other_sheets_of_a_workbook_are_mentioned_and_can_be_chosen():
    content = workbook(crew=ROWS[:3], lurkers=[ROWS[0], ROWS[3]])
    assert read_roster(content).notes == ['Only the sheet "crew" was read, not "lurkers".']
    assert read_roster(content, sheet="lurkers").combatants == CLEAN[2:]


def test_a_number_that_a_workbook_holds_as_a_number_is_never_unclear():
    content = workbook(crew=[["name", "side", "hp", "weight"], ["Imp", "a", 2, 1.125]])
    assert read_roster(content).combatants[0]["weight"] == 1.125


def test_every_unclear_cell_is_reported_at_once():
    with pytest.raises(RosterError) as raised:
        read_roster("Crew\n\nname,side,hp,dex\nOrla,a,lots,quick\nNed,a,4,9\nPip,,4,9")
    places = [problem.split(":")[0] for problem in raised.value.problems]
    assert places == ['Row 4 (Orla), column "hp"', 'Row 4 (Orla), column "dex"', 'Row 6 (Pip), column "side"']


HEADINGS = ["name", "side", "hp", "attacks"]
FAULTY = {
    "No headings were found": "Orla,crew,9",
    "no combatants": "name,side,hp",
    'no column "side"': "name,hp\nOrla,9",
    '"5" lies past the last heading': "name,side,hp,weight\nOrla,a,9,97,5",
    'Row 3 (Ned), column "hp": the empty cell': "name,side,hp\nOrla,a,9\nNed",
    'Column 3 (Ned), row "hp": "few"': "name,Orla,Ned\nside,a,a\nhp,9,few",
    'Entry 1 (Ned), field "hp": "few"': '[{"name": "Ned", "side": "a", "hp": "few"}]',
    "Line 1, column 11 is not JSON": '[{"name": }]',
    "Line 1, column 1 is not JSON": 'The crew:\n{\n  "name": "Orla",\n  "side": "a",\n  "hp": 9\n}',
    "Line 3, column 3 is not JSON": '// Mine\n{\n  name: "Orla",\n  side: "a",\n  hp: 9\n}',
    "nested too deeply": "[" * 100_000,
    "looks like a date": workbook(a=[HEADINGS, ["Orla", "a", 9, datetime.date(2026, 3, 2)]]),
    '"=1+1"': workbook(a=[HEADINGS, ["Orla", "a", 9, "=1+1"]]),
    "it is damaged": workbook(crew=ROWS)[:900],
    "old xls workbook": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "is not text": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\x81\x8d\xff",
}


@pytest.mark.parametrize("cause", FAULTY)
def test_a_faulty_file_is_refused_with_its_cause(cause):
    with pytest.raises(RosterError) as raised:
        read_roster(FAULTY[cause])
    assert cause in str(raised.value)
    assert raised.value.code == "invalid"


TOO_LARGE = {
    "bytes": lambda: b"x" * (MAX_BYTES + 1),
    "rows": lambda: "name,side,hp\n" + "Rat,a,1\n" * 5000,
    "columns": lambda: "name,side,hp" + ",x" * 5000,
    "copies": lambda: "name,side,hp\nRat x999999999,a,1",
    "JSON keys": lambda: json.dumps([{"name": "Rat", "hp": 1, f"key{number}": 1} for number in range(2_000)]),
    "entries": lambda: "name,hd\n" + "Rat,1\n" * 20_001,
    "YAML nesting": lambda: "- name: Rat\n  hp: " + "[" * 50,
    "an xlsx that unpacks to far more": lambda: with_sheet_xml(lambda xml: xml + b" " * 30_000_000),
    "a row of a million cells": lambda: with_sheet_xml(
        lambda xml: xml.replace(b"</row>", b"<c/>" * 250_000 + b"</row>")
    ),
    "a row far down": lambda: with_sheet_xml(
        lambda xml: xml.replace(b'<row r="4"', b'<row r="999999999999"')
    ),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_too_much_is_refused_as_past_a_limit(kind):
    with pytest.raises(RosterError) as raised:
        read_roster(TOO_LARGE[kind]())
    assert raised.value.code == "limit"


def test_a_workbook_cannot_define_xml_entities():
    content = with_sheet_xml(lambda xml: b'<!DOCTYPE w [<!ENTITY a "aa">]>' + xml[xml.index(b"<worksheet") :])
    with pytest.raises(RosterError, match="damaged"):
        read_roster(content)


def assert_read_or_refused(content, rules=None):
    try:
        combatants = read_roster(content, rules).combatants
    except RosterError as error:
        assert str(error).encode()
    else:
        assert all(combatant["name"] and isinstance(combatant["hp"], int) for combatant in combatants)
        assert json.dumps(combatants, allow_nan=False, ensure_ascii=False).encode()


@given(st.sampled_from(list(FORMS)), st.integers(0, 5000), st.integers(0, 9), st.binary(max_size=9))
def test_a_mangled_file_is_read_or_refused(form, start, length, junk):
    content = FORMS[form] if isinstance(FORMS[form], bytes) else FORMS[form].encode()
    start %= len(content)
    assert_read_or_refused(content[:start] + junk + content[start + length :])


SCRAPS = [*"01.,/-+()[]dex#½²٣ '\ud800\0", "18", "00", "999", "kg", "st", "per"]


@pytest.mark.parametrize(
    "heading",
    ["Name", "HP", "hd", "qty", "str", "str %", "ac", "ov", "#at", "dmg", "wt", "armour", "at", "engaged"],
)
@given(scraps=st.lists(st.sampled_from(SCRAPS), max_size=6), rules=st.sampled_from([None, "brawl", "shove"]))
def test_any_cell_is_read_or_refused(heading, scraps, rules):
    cells = {"Name": "Orla", "Side": "a", "HP": "" if heading == "hd" else "9", heading: "".join(scraps)}
    assert_read_or_refused("\t".join(cells) + "\n" + "\t".join(cells.values()), rules)
