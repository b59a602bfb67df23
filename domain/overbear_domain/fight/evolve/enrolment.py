"""What a campaign's commands do to a fight's place in it."""

from msgspec.structs import replace

from overbear_domain.fight.model.events import Enrolled, EnrolmentEvent, PartyArrived
from overbear_domain.fight.model.membership import Enrolment, Membership


def evolve_enrolment(membership: Membership, event: EnrolmentEvent, seq: int) -> Membership:
    if isinstance(event, Enrolled):
        founded = None if event.founds is None else (seq, event.founds)
        enrolment = Enrolment(event.campaign, event.has_begun, dict(event.party), event.followed, founded)
    else:
        assert membership.campaign is not None
        enrolment = replace(membership.campaign, followed=event.clock)
        if isinstance(event, PartyArrived):
            enrolment = replace(enrolment, has_begun=True, party=dict(event.party))
            membership = replace(membership, party_sides=event.sides or membership.party_sides)
    return replace(membership, campaign=enrolment)
