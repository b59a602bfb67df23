"""The rule sets that a fight can be played under."""

from overbear_domain.fight.model.ruleset import Rules, Sample
from overbear_domain.refusal import invalid
from overbear_domain.rulesets.brawl import BRAWL
from overbear_domain.rulesets.hex import HEX
from overbear_domain.rulesets.shove import SHOVE
from overbear_domain.values import quoted
from overbear_domain.words import listed

RULE_SETS: dict[str, Rules] = {
    "hex": HEX,
    "brawl": BRAWL,
    "shove": SHOVE,
}


def rule_set(name: str) -> Rules:
    if name not in RULE_SETS:
        raise invalid(f"There is no rule set {quoted(name)}; there are {listed(RULE_SETS)}.")
    return RULE_SETS[name]


def samples() -> dict[str, Sample]:
    return {sample.id: sample for rules in RULE_SETS.values() for sample in rules.samples}
