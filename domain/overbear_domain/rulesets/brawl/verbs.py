"""The verbs of `brawl` in a newcomer's words."""

from overbear_domain.fight.model.ruleset import Verb
from overbear_domain.rulesets.brawl.state import Brawler, BrawlGame, pile_on, victim_of

_FREE = {
    "swipe": Verb("Swipe", "a free blow", "Whoever it hits is out of the rush. Then the rest roll."),
    "overbear": Verb(
        "Overbear",
        "2 or more",
        "Drag a foe down together, after he swipes at you. It takes the turn of all who join in.",
    ),
    "join_pile": Verb("Pile on", "whole turn", "One more body on him makes it harder to break free."),
    "punch": Verb("Punch", "may KO", "It does little damage, most of which passes, but may knock out."),
    "wrestle": Verb("Wrestle", "may hold", "It does little damage, but some results put the foe in a hold."),
    "attack": Verb("Attack", "weapon", "A blow with a weapon. All of its damage is real."),
    "use": Verb("Use", "whole turn", "A spell or other power, on a foe, a friend or oneself.", friendly=True),
    "untie": Verb("Untie", "whole turn", "Frees one bound limb.", friendly=True),
}
_HELD = {
    "break_free": Verb("Break free", "whole turn", "A roll of Strength against the whole pile's."),
    "end_turn": Verb("End turn", about="This counts as a failed try to break free.", last_resort=True),
}
_HOLDING = {
    "press": Verb("Press", "whole pile", "A hit overbears him. It takes the turn of the whole pile."),
    "bind": Verb(
        "Bind", "one limb", "A roll of Dexterity. Each limb halves his Strength, and four bind him."
    ),
    "punch": Verb("Punch", "sure hit", "It cannot miss, and may knock out. It takes the whole pile's turn."),
    "attack": Verb(
        "Attack", "sure hit", "A small weapon does its most damage. It takes the whole pile's turn."
    ),
    "release": Verb("Let go", "leave the pile", "He is free once the last lets go.", last_resort=True),
}


def verbs(game: BrawlGame, actor: Brawler) -> dict[str, Verb]:
    if actor.pile:
        return _HELD
    if not actor.holding:
        return _FREE
    if pile_on(victim_of(game, actor)).has_opening:
        return _HOLDING
    about = "Nothing is due until he fails to break free. The turn does not wait for you."
    return _HOLDING | {"end_turn": Verb("Hold on", about=about)}
