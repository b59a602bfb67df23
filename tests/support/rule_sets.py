"""The rule sets that the property tests run on: the real ones, and a toy that leans on the defaults."""

import pytest

from overbear_domain.rulesets.registry import RULE_SETS
from tests.support.arm_wrestling import ARM_WRESTLING

EVERY_RULE_SET = [*RULE_SETS, ARM_WRESTLING.name]


@pytest.fixture(autouse=True)
def toy_registered(monkeypatch):
    """Import it wherever `EVERY_RULE_SET` is used."""
    monkeypatch.setitem(RULE_SETS, ARM_WRESTLING.name, ARM_WRESTLING)
