"""No refusal names a type, a pattern, a path or a field. New ones are found without being listed."""

import ast
import re
from collections import defaultdict
from typing import get_args

import msgspec
import pytest

from overbear_domain.fields import fields_in, item_of, label_of, type_of
from overbear_domain.fight.decide.creation import read_options
from overbear_domain.fight.model.commands import CommonCommand
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.description import describe
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.values import parse
from overbear_server.wire.encodings import JSON, Unreadable
from overbear_server.wire.requests import Request
from tests.support.fight import FightDriver
from tests.support.hex import duel
from tests.support.jargon import jargon_in
from tests.support.programs import ROOT

MAKERS_OF_WORDS = {"illegal", "invalid", "Refusal", "HTTPException", "Move", "Verb"}
SHOWN_EXCEPTIONS = {
    "Refused",
    "RosterError",
    "CellError",
    "NotText",
    "Unreadable",
    "UnusableCommit",
    "Differs",
}
"""Their subclasses are found."""
TEXT = ("str", "str | None")
SEARCH = re.compile(r"re\.\w+|.*\.(r?partition|startswith|endswith|split)")
MISTAKES = (
    None,
    "",
    " ",
    "x",
    "x" * 2_001,
    -(10**9),
    10**9,
    1.5,
    True,
    [],
    ["x"],
    [None],
    [{}],
    {},
    {"x": 1},
)


class Source:
    """The domain's and the server's code, read for the words that can reach a refusal."""

    def __init__(self):
        paths = [path for package in ("domain", "server") for path in (ROOT / package).rglob("*.py")]
        self.modules = {
            path.relative_to(ROOT): list(ast.walk(ast.parse(path.read_bytes()))) for path in paths
        }
        self._returned = defaultdict(list)
        self._own_classes = set()
        self._constants = defaultdict(list)
        bases = {}
        for node in (node for nodes in self.modules.values() for node in nodes):
            if isinstance(node, ast.ClassDef):
                self._own_classes.add(node.name)
                bases[node.name] = set(map(ast.unparse, node.bases))
            elif isinstance(node, ast.Assign) and re.fullmatch("[A-Z][A-Z_]+", ast.unparse(node.targets)):
                self._constants[ast.unparse(node.targets)].append(node.value)
            elif isinstance(node, ast.FunctionDef) and ast.unparse(node.returns or []) in TEXT:
                returns = [each.value for each in ast.walk(node) if isinstance(each, ast.Return)]
                self._returned[node.name] += filter(None, returns)
        self._refusers = MAKERS_OF_WORDS | SHOWN_EXCEPTIONS
        while heirs := {name for name in bases.keys() - self._refusers if bases[name] & self._refusers}:
            self._refusers |= heirs

    def refusals(self):
        """Each one's place, its phrases, and any library's exception whose words it passes on."""
        for path, nodes in self.modules.items():
            assigned, foreign = defaultdict(list), {}
            for node in nodes:
                if isinstance(node, ast.Assign | ast.NamedExpr):
                    assigned[ast.unparse(getattr(node, "targets", None) or node.target)].append(node.value)
                elif isinstance(node, ast.ExceptHandler) and node.name and not self._is_ours(node.type):
                    foreign |= dict.fromkeys(ast.walk(node), node.name)
            for node in nodes:
                if self._is_refusal(node):
                    parts = [each for each in ast.walk(node) if isinstance(each, ast.FormattedValue)]
                    passed_on = [each for each in parts if ast.unparse(each.value) == foreign.get(node)]
                    yield f"{path}:{node.lineno}", list(self._phrases(node, assigned, set())), passed_on

    def _is_refusal(self, node):
        """Or the closing of a socket, whose reason a page shows; or a refusal that words itself."""
        if isinstance(node, ast.ClassDef):
            return node.name in self._refusers and any(
                isinstance(each, ast.Call) and ast.unparse(each.func) == "super().__init__"
                for each in ast.walk(node)
            )
        return isinstance(node, ast.Call) and (
            ast.unparse(node.func) in self._refusers
            or any(
                isinstance(each, ast.Attribute) and ast.unparse(each.value) == "Closing" for each in node.args
            )
        )

    def _is_ours(self, caught):
        return all(each.id in self._own_classes for each in ast.walk(caught) if isinstance(each, ast.Name))

    def _phrases(self, node, assigned, followed):
        """Follows variables, constants, and functions and methods that return text."""
        if isinstance(node, ast.Call) and SEARCH.fullmatch(ast.unparse(node.func)):
            return
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return  # A docstring.
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
            yield node.value
        elif isinstance(node, ast.Attribute) and node.attr == "__name__":
            yield "a `type`"
        elif (name := getattr(node, "id", None) or getattr(node, "attr", None)) and name not in followed:
            followed.add(name)
            local = assigned.get(name, []) if isinstance(node, ast.Name) else []
            for source in (local or self._constants.get(name, [])) + self._returned.get(name, []):
                yield from self._phrases(source, assigned, followed)
        for child in ast.iter_child_nodes(node):
            yield from self._phrases(child, assigned, followed)


def test_every_refusal_in_the_source_is_in_plain_words():
    refusals = list(Source().refusals())
    phrases = {phrase for _, each, _ in refusals for phrase in each}
    assert {"There is nothing to undo.", "A shove does damage once at most.", "Wait for the GM."} <= phrases
    found = [f"{place}: {phrase}" for place, each, _ in refusals for phrase in each if jargon_in(phrase)]
    assert not found, "\n".join(found)
    assert [place for place, _, passed_on in refusals if passed_on] == []


def test_every_complaint_that_a_page_makes_itself_is_in_plain_words():
    code = "".join(path.read_text("utf-8") for path in (ROOT / "clients/overbear_clients/web").rglob("*.js"))
    literals = re.findall(r"""(?:new Error|new Refused|toast)\(\s*(?:"\w+",\s*)?(["`])(.+?)\1""", code)
    phrases = [re.sub(r"\$\{.*?\}", "", text) for _, text in literals]
    assert len(phrases) > 5
    assert [phrase for phrase in phrases if jargon_in(phrase)] == []


def complaints(attempt, kind, valid):
    """What `attempt` says of each mistake in each field of `kind`, with the field's label."""
    for name, field in fields_in(type_of(kind)).items():
        rows = [[{column: "x"}] for column in fields_in(item_of(field.type) or field.type)]
        for mistake in (*MISTAKES, *rows):
            try:
                attempt(valid | {name: mistake})
            except (Refused, Unreadable) as refused:
                yield label_of(field), refused.message


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_mistake_in_any_field_of_a_command_or_the_house_rules_is_told_by_its_label(rules):
    told = list(complaints(lambda data: read_options(rules, data), rules.options, {}))
    for kind in get_args(CommonCommand | rules.commands):
        told += complaints(lambda data, kind=kind: parse(data, kind), kind, {})
    assert len(told) > 500
    assert [message for _, message in told if jargon_in(message)] == []
    assert {label for label, _ in told} == {label for label, message in told if label in message}


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_mistake_in_any_field_of_a_sheet_is_told_by_the_forms_label(rules):
    sheet = rules.samples[0].combatants[0] | {"id": "tam"}
    newcomer = {name: value for name, value in sheet.items() if name not in ("id", "at")}
    fight = FightDriver(rules.name, sheet, start=False)
    for field in [each for part in ("sheet", "extras", "figures") for each in describe(rules)[part]]:
        told = []
        for mistake in MISTAKES:
            change = {field["name"]: mistake}
            for outcome in (
                fight.attempt("edit", actor="tam", set=change),
                fight.attempt("add", combatants=[newcomer | change]),
            ):
                if message := getattr(outcome, "message", None):
                    told.append(message)
                else:
                    fight.do("undo")
        assert [message for message in told if jargon_in(message)] == []
        assert any(field["label"] in message for message in told), field["label"]


def test_a_mistake_in_any_field_of_a_request_is_in_plain_words():
    for kind in get_args(Request):
        valid = {"type": kind.__struct_config__.tag, "id": "1"}
        told = [
            each for _, each in complaints(lambda data: JSON.read(msgspec.json.encode(data)), kind, valid)
        ]
        assert told
        assert [message for message in told if jargon_in(message)] == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"at": "7-12"},
            "Dray: Hex must be a column and a row of two digits each, such as 0712, not '7-12'.",
        ),
        ({"weight": None}, "Dray: Weight (lb) must be filled in."),
        ({"weight": "heavy"}, "Dray: Weight (lb) must be a number from 0 to 100,000,000, not 'heavy'."),
        (
            {"attacks": "7/2"},
            "Dray: Attacks must be a whole number from 1 to 20, 3/2, 4/3, 5/2, 5/3 or 5/4, not '7/2'.",
        ),
        ({"name": "x" * 101}, "Dray: Name may have 100 characters at most, and has 101."),
        ({"wieght": 9}, "Dray: on this sheet there is nothing called 'wieght'. Did you mean Weight (lb)?"),
    ],
)
def test_a_refusal_says_what_would_do(change, message):
    assert duel().refuses("edit", actor="dray", set=change).message == message


def test_a_place_is_taken_as_people_type_it():
    for typed in ("712", 712, "７１２"):  # noqa: RUF001
        assert duel().do("edit", actor="dray", set={"at": typed})["dray"]["at"] == "0712"
    assert FightDriver("shove", {"name": "Ana", "side": "a", "hp": 3, "at": "c4"})["ana"]["at"] == "C4"
