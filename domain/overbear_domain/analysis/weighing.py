"""An encounter as the party would meet it, for a forecast before the fight starts."""

from collections.abc import Collection

from overbear_domain.campaign.model.state import Campaign
from overbear_domain.campaign.sheets import as_combatant, sheet_for
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.dispatch import decide
from overbear_domain.fight.model.combatant import OUT_OF_THE_FIGHT
from overbear_domain.fight.model.enrolment import Arrival, BringParty
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused, invalid
from overbear_domain.seats import SERVER


def with_party(fight: Fight, campaign: Campaign) -> Fight:
    """A campaign's prepared fight as `begin` would leave it now. Raises `Refused` if that would fail."""
    rules = fight.rules
    living = [each for each in campaign.party.values() if not each.is_dead]
    if not living:
        raise invalid("The campaign has no party yet. Add its characters on the campaign's page.")
    for character in living:
        try:
            as_combatant(rules, character)
        except Refused as refused:
            raise invalid(f"The party is not ready for {rules.title}. {refused}") from None
    party = tuple(Arrival(sheet_for(rules, each), each.common.effects) for each in living)
    command = BringParty(campaign.clock + 1, (), (), party)
    return decide(fight, SERVER, command, Dice(lambda sides, secret: 1)).state()


def check_can_be_weighed(fight: Fight, party: Collection[str]) -> None:
    """Raises `Refused`, saying what the GM has yet to add."""
    everyone = fight.game.combatants.values()
    if not everyone:
        raise invalid("Add the party and its foes.")
    if len(sides := fight.game.manned_sides()) < 2:
        raise invalid(f"Everyone is on the side “{sides[0]}”. Add someone for them to fight.")
    standing = {each.side for each in everyone if OUT_OF_THE_FIGHT.isdisjoint(each.conditions)}
    if party and standing.isdisjoint(fight.game.combatants[id].side for id in party):
        raise invalid("Nobody in the party is fit to fight.")
    if len(standing) < 2:
        raise invalid("None of the foes is fit to fight.")
