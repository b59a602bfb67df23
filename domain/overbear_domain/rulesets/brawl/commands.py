"""The commands of `brawl`."""

from overbear_domain.fight.model.commands import Action, Aimed, Decision, Joint
from overbear_domain.values import Id


class Attack(Aimed, tag="attack"):
    pass


class Punch(Aimed, tag="punch"):
    pass


class Wrestle(Aimed, tag="wrestle"):
    pass


class Overbear(Joint, tag="overbear"):
    pass


class Swipe(Decision, tag="swipe"):
    target: Id | None = None
    """None declines the rest."""


class BreakFree(Action, tag="break_free"):
    pass


class Press(Action, tag="press"):
    pass


class Bind(Aimed, tag="bind"):
    pass


class JoinPile(Aimed, tag="join_pile"):
    pass


class Release(Action, tag="release"):
    pass


class Untie(Action, tag="untie"):
    """Not `Aimed`, since he may be his own target (B17)."""

    target: Id


Blow = Punch | Wrestle | Attack
BrawlCommand = Swipe | BreakFree | Press | Bind | Overbear | JoinPile | Blow | Untie | Release
