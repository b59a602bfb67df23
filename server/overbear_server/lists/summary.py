"""What the host's lists hold of one fight or campaign. It has no token, only that token's number."""

from enum import StrEnum
from typing import Self

import msgspec
from msgspec.structs import replace

from overbear_domain.campaign.model.state import Campaign
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refusal
from overbear_domain.seats import GM
from overbear_server.access.tokens import is_campaign
from overbear_server.store import Deletion, Head, Row

_TROUBLES = ("damaged", "needs_upgrade")
_EARLIEST = -(2**63)


class ListName(StrEnum):
    FIGHTS = "fights"
    CAMPAIGNS = "campaigns"
    DELETED = "deleted"

    @property
    def bounds(self) -> tuple[str, str]:
        """All its positions lie between these."""
        return f"{self}:", f"{self};"


class Summary(msgspec.Struct, frozen=True, omit_defaults=True):
    stream: str
    time: int
    """Of its latest commit, or else of its deletion."""
    head: Head | None
    """The one that it was made from. None if the stream is deleted."""
    name: str | None = None
    """None in a placeholder, which only keeps the stream's place in its list."""
    status: str = ""
    rules: str = ""
    round: int = 0
    fights: int = 0
    campaign: str | None = None
    gm_generation: int = 0

    @classmethod
    def of_deleted(cls, stream: str, deletion: Deletion) -> Self:
        return cls(stream, deletion.time, None, deletion.name)

    @classmethod
    def in_row(cls, row: Row | None) -> Self | None:
        """None if it cannot be read."""
        try:
            return msgspec.msgpack.decode(row.content if row else b"", type=cls)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None

    def with_fight(self, fight: Fight) -> Self:
        membership = fight.membership
        return replace(
            self,
            name=fight.game.settings.name,
            status=fight.status,
            rules=fight.rules.name,
            round=fight.game.turn.round,
            campaign=membership.campaign.id if membership.campaign else None,
            gm_generation=membership.generations.get(GM, 0),
        )

    def with_campaign(self, campaign: Campaign) -> Self:
        return replace(
            self,
            name=campaign.name,
            status="playing" if campaign.current else "resting",
            fights=sum(each.has_begun for each in campaign.fights.values()),
            gm_generation=campaign.membership.generations.get(GM, 0),
        )

    def with_trouble(self, refusal: Refusal) -> Self:
        status = "needs_upgrade" if refusal.code == "needs_upgrade" else "damaged"
        return replace(self, name=refusal.message, status=status)

    @property
    def has_trouble(self) -> bool:
        return self.status in _TROUBLES

    @property
    def list_name(self) -> ListName:
        if self.head is None:
            return ListName.DELETED
        return ListName.CAMPAIGNS if is_campaign(self.stream) else ListName.FIGHTS

    @property
    def position(self) -> str:
        """As text, these sort by list and then by time."""
        return f"{self.list_name}:{self.time - _EARLIEST:020}:{self.stream}"

    @property
    def row(self) -> Row:
        return Row(self.stream, self.position, msgspec.msgpack.encode(self))
