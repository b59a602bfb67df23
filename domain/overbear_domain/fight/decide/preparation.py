"""A prepared fight's set-up is the GM's alone, until one of his commands opens it."""

from overbear_domain.fight.evolve.portraits import rewound
from overbear_domain.fight.model import commands as c
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.state import Fight
from overbear_domain.seats import BOT, GM


def opens_the_table(command: c.Command) -> bool:
    """Starting, inviting, and giving or offering a combatant to players."""
    match command:
        case c.Start() | c.Invite():
            return True
        case c.Assign():
            return command.seat not in (None, GM, BOT)
        case c.Offer():
            return command.offered
    return False


def is_behind_the_screen(fight: Fight, seat: str) -> bool:
    """Whether this seat's talk and dice are part of a private set-up."""
    return fight.membership.preparing and seat == GM and not fight.membership.finished


def undoes_set_up_in_view(fight: Fight, earlier: Fight) -> bool:
    """Whether going back to `earlier` changes something that the public was shown when the table opened."""
    is_across_the_opening = earlier.membership.preparing and not fight.membership.preparing
    return is_across_the_opening and _in_view(rewound(earlier, fight.membership)) != _in_view(fight.game)


def _in_view(game: AnyGame) -> tuple[object, ...]:
    return game.board, game.map, game.settings, [each for each in game.combatants.values() if not each.hidden]
