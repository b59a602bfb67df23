"""A portrait is on a sheet, which undo rewinds. These keep a change of portrait from going with it."""

from msgspec.structs import replace

from overbear_domain.fight.model.events import PortraitChanged
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.model.pictures import Portrait
from overbear_domain.fight.model.state import Fight


def noting(membership: Membership, event: PortraitChanged, seq: int) -> Membership:
    return replace(membership, portraits=membership.portraits | {event.who: Portrait(seq, event.image)})


def rewound(earlier: Fight, membership: Membership) -> AnyGame:
    """The earlier game, with the portraits that have been chosen since."""
    game = earlier.game
    for who, portrait in membership.portraits.items():
        if portrait.seq > earlier.seq and who in game.combatants:
            game = game.changing(who, image=portrait.image)
    return game


def only_of_those_in(game: AnyGame, membership: Membership) -> Membership:
    """One whose adding is undone takes his portrait with him, since his id may have been another's."""
    kept = {who: portrait for who, portrait in membership.portraits.items() if who in game.combatants}
    return membership if len(kept) == len(membership.portraits) else replace(membership, portraits=kept)
