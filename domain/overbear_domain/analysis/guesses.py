"""The fight as a player might imagine it, who cannot read his foes' sheets."""

from msgspec.structs import fields, replace

from overbear_domain.fight.model.combatant import EXTRAS, Combatant
from overbear_domain.fight.model.sight import Sight
from overbear_domain.fight.model.state import Fight

_FULL_HIT_POINTS = 12
_HIT_POINTS = {"unhurt": 12, "scratched": 10, "hurt": 7, "badly hurt": 2, "down": 0}
"""Each is of the health that it is listed under."""


def with_sheets_guessed(fight: Fight, own: Combatant, sight: Sight) -> Fight:
    """Everyone whose sheet is closed has the player's `own` in its place, and is as hurt as he looks."""
    rules, game = fight.rules, fight.game
    on_the_sheet = {"shield", *EXTRAS, *rules.sheet, *rules.extras} - set(rules.evident)
    sheet = {each.name: getattr(own, each.name) for each in fields(own) if each.encode_name in on_the_sheet}
    if hasattr(own, "wielding"):
        sheet["wielding"] = own.wielding  # It names one of the sheet's weapons.
    guessed = {
        id: replace(each, **sheet, hp=_HIT_POINTS[each.health], max_hp=_FULL_HIT_POINTS)
        for id, each in game.combatants.items()
        if id in sight.closed
    }
    return replace(fight, game=replace(game, combatants=game.combatants | guessed))
