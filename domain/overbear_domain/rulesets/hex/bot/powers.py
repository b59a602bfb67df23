"""Which power a bot uses, and where it aims it. One that harms never catches a friend."""

from collections.abc import Iterator
from functools import cache
from operator import attrgetter

from overbear_domain.rulesets.adnd.sheet import Power
from overbear_domain.rulesets.adnd.worth import is_harmful, power_worth, powers_at_hand
from overbear_domain.rulesets.hex.bot.outlook import Option, Outlook
from overbear_domain.rulesets.hex.commands import Use
from overbear_domain.rulesets.hex.map import DIRECTIONS, axial, distance, from_axial
from overbear_domain.rulesets.hex.sight_line import sight_line

_POWERS_WEIGHED = 4
_MARKS_WEIGHED = 6
_FOES_AT_HAND = 8
"""In hexes. With none so near, a blessing would wear off before it was needed."""


def best_power(outlook: Outlook) -> Option | None:
    """Its worth is that of the whole turn."""
    if not outlook.has_whole_turn:
        return None
    marks = [(power, _marks(outlook, power)) for power in _timely(outlook)]
    marks.sort(key=lambda each: -max(each[1].values(), default=0) * (1 + each[0].radius))
    options = [_best_aim(outlook, power, list(hexes)) for power, hexes in marks[:_POWERS_WEIGHED]]
    return max(filter(None, options), key=attrgetter("worth"), default=None)


def _timely(outlook: Outlook) -> list[Power]:
    at_hand = distance(outlook.here, outlook.nearest_foes[0]) <= _FOES_AT_HAND
    powers = powers_at_hand(outlook.actor, outlook.game.turn.round)
    return [power for power in powers if at_hand or power.heal or is_harmful(power)]


def _marks(outlook: Outlook, power: Power) -> dict[str, float]:
    """The hexes of the likeliest few to aim at, with what it is worth on each of them alone."""
    actor, here, furthest = outlook.actor, outlook.here, power.range + power.radius
    if is_harmful(power):
        hexes, whom = outlook.nearest_foes, outlook.foes
    else:
        # Helping one who is hidden would show the table that someone is there.
        whom = {hex: each for hex, each in outlook.friends.items() if actor.hidden or not each.hidden}
        hexes = sorted(whom, key=lambda hex: whom[hex].hp / whom[hex].max_hp if power.heal else 0)
    in_range = [hex for hex in hexes if distance(here, hex) <= furthest][: 2 * _MARKS_WEIGHED]
    worths = {hex: worth for hex in in_range if (worth := power_worth(power, actor, whom[hex])) > 0}
    return {hex: worths[hex] for hex in sorted(worths, key=lambda hex: -worths[hex])[:_MARKS_WEIGHED]}


def _best_aim(outlook: Outlook, power: Power, marks: list[str]) -> Option | None:
    actor, board, here, taken = outlook.actor, outlook.game.board, outlook.here, outlook.taken
    spared = outlook.friends if is_harmful(power) else {}

    @cache
    def worth_on(hex: str) -> float:
        return power_worth(power, actor, actor if hex == here else taken[hex])

    # A centre is within the radius of a mark, so nobody further than twice that from them all is caught.
    near = [hex for hex in taken if any(distance(hex, mark) <= 2 * power.radius for mark in marks)]
    worths = {}
    for centre in dict.fromkeys(_centres(marks, power.radius)):
        if distance(here, centre) <= power.range and not board.is_solid(centre):
            caught = [hex for hex in near if distance(hex, centre) <= power.radius]
            if spared.keys().isdisjoint(caught) and (worth := sum(map(worth_on, caught))) > 0:
                worths[centre] = worth
    for centre in sorted(worths, key=lambda hex: -worths[hex]):
        if sight_line(board, here, centre) is not None:
            target = taken[centre].id if centre in taken and not taken[centre].hidden else None
            return Option(Use(actor.id, power.name, target, None if target else centre), worths[centre])
    return None


def _centres(marks: list[str], radius: int) -> Iterator[str]:
    """On each mark, beside him, and so far off that he is just caught, which spares those beyond him."""
    for steps in sorted({0, min(radius, 1), radius}):
        for column, slant in map(axial, marks):
            for across, down in DIRECTIONS:
                if centre := from_axial(column + across * steps, slant + down * steps):
                    yield centre
