"""Each numbered rule on the rules pages has a test, marked `@pytest.mark.rule("H8")`.

`python -m tests.domain.rulesets.test_rule_coverage` prints the table of which tests cover which rule.
"""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[2]
PAGES = TESTS.parent / "docs" / "rules"
RULES = {"common": ("C", 22), "hex": ("H", 25), "brawl": ("B", 19), "shove": ("S", 16)}


def numbers(page):
    letter, count = RULES[page]
    return [f"{letter}{number}" for number in range(1, count + 1)]


def coverage():
    table = defaultdict(list)
    for path in sorted(TESTS.rglob("test_*.py")):
        for test in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for mark in getattr(test, "decorator_list", ()):
                if isinstance(mark, ast.Call) and ast.unparse(mark.func) == "pytest.mark.rule":
                    for rule in mark.args:
                        table[rule.value].append(f"{path.relative_to(TESTS).as_posix()}::{test.name}")
    return table


def test_every_rule_has_a_test_and_every_mark_names_a_rule():
    assert set(coverage()) == {rule for page in RULES for rule in numbers(page)}


@pytest.mark.parametrize("page", RULES)
def test_each_page_states_just_those_rules(page):
    text = (PAGES / f"{page}.md").read_text(encoding="utf-8")
    assert set(re.findall(rf"\b{RULES[page][0]}[1-9][0-9]?\b", text)) == set(numbers(page))


if __name__ == "__main__":
    tests = coverage()
    print("| rule | tests |\n| --- | --- |")
    for rule in (rule for page in RULES for rule in numbers(page)):
        print(f"| {rule} | {'<br>'.join(tests[rule])} |")
