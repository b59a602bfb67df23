"""The stored form of one command and its events. It is chained and sealed just as a fight's is."""

from msgspec import field

from overbear_domain.campaign.model.events import CampaignEvent
from overbear_domain.campaign.model.state import Campaign
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.patch import Patch
from overbear_domain.values import Message, Value

FORMAT = 1


class Header(Value):
    campaign: str
    format: int


class Open(Value, omit_defaults=True):
    """What anyone with a link may read."""

    time: int
    header: Header | None = None
    """In the first commit."""
    told: tuple[StoryLine, ...] = ()
    patch: Patch = field(default_factory=list)
    """What changed in a spectator's view, where each fight's head is pinned."""


class Closed(Value):
    """What only the GM's copy holds."""

    salt: str
    seat: str
    id: str
    command: Message
    events: tuple[CampaignEvent, ...]


class Commit(Value):
    seq: int
    prev: str
    hash: str
    open: Open
    closed: Closed


class Step(Value):
    """One commit, with the campaign on either side of it."""

    before: Campaign
    after: Campaign
    commit: Commit
    packed: bytes
