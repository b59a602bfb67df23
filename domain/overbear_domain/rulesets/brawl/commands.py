"""The commands of `brawl`."""

from overbear_domain.fight.model.commands import Action, Aimed, Decision, Joint
from overbear_domain.rulesets.adnd.commands import Attack as Attack
from overbear_domain.rulesets.adnd.commands import CallForSaves, GmsModifier
from overbear_domain.rulesets.adnd.commands import Use as Use
from overbear_domain.values import Id


class Punch(Aimed, tag="punch"):
    modifier: GmsModifier = 0


class Wrestle(Aimed, tag="wrestle"):
    modifier: GmsModifier = 0


class Overbear(Joint, tag="overbear"):
    modifier: GmsModifier = 0


class Swipe(Decision, tag="swipe"):
    target: Id | None = None
    """None declines the rest."""
    modifier: GmsModifier = 0


class BreakFree(Action, tag="break_free"):
    pass


class Press(Action, tag="press"):
    modifier: GmsModifier = 0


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
BrawlAction = Swipe | BreakFree | Press | Bind | Overbear | JoinPile | Blow | Use | Untie | Release
BrawlCommand = BrawlAction | CallForSaves
