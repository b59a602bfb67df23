"""The verbs of `shove` in a newcomer's words."""

from overbear_domain.fight.model.ruleset import Verb
from overbear_domain.rulesets.shove.state import ShoveCombatant, ShoveGame

_ONE = "It is your one action this turn."
_VERBS = {
    "follow_up": Verb(
        "Follow up", "give chase", f"Go after a foe whom you drove off, and Engage him. {_ONE}"
    ),
    "stand": Verb("Stand", "get up", f"Get up from prone. {_ONE}"),
    "shove": Verb("Shove", "win Impact", f"Successes beyond his are Impact, to push or trip with. {_ONE}"),
    "strike": Verb("Strike", "to wound", f"Each success beyond his is a point of damage. {_ONE}"),
    "engage": Verb(
        "Engage", "link up", f"Close with a foe, or lock shields with an ally. {_ONE}", friendly=True
    ),
    "move": Verb("Move", "one zone", f"Go to the next zone, or disengage if a foe has you. {_ONE}"),
    "spend": Verb("Spend", "Impact", "Pick someone on the field, then a zone, a link or an effect."),
}


def verbs(game: ShoveGame, actor: ShoveCombatant) -> dict[str, Verb]:
    if not actor.impact:
        return _VERBS
    about = f"This gives up the {actor.impact} Impact that is left."
    return _VERBS | {"end_turn": Verb("End turn", about=about, last_resort=True)}
