"""A seat in a campaign, and the making of one."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from overbear_clients.client.backoff import PATIENCE, once_available, reconnecting
from overbear_clients.client.connection import Connection, Message, new_id
from overbear_clients.client.link import CampaignLink, Link, parse_server
from overbear_clients.client.seat import Seat, running
from overbear_clients.client.session import Session, Status


@dataclass(frozen=True, slots=True)
class CampaignLinks:
    """The three ways into a new campaign."""

    gm: CampaignLink
    player: CampaignLink
    spectator: CampaignLink


class Campaign(Seat[CampaignLink]):
    """A campaign as one seat sees it, kept current through lost connections. `join_campaign` makes one."""

    async def command(self, command: Mapping[str, Any], *, id: str | None = None) -> int:
        """Make a command happen exactly once. Returns its commit's `seq`, by when `view` shows it."""
        return int((await self.request("command", id=id, command=dict(command)))["seq"])

    async def prepare(
        self,
        rules: str | None = None,
        *,
        sample: str | None = None,
        name: str | None = None,
        options: Mapping[str, Any] | str | None = None,
        combatants: Sequence[Mapping[str, Any]] | None = None,
    ) -> Link:
        """Make a fight that only the GM can see, under the campaign's house rules unless given `options`."""
        fields = {
            "rules": rules,
            "sample": sample,
            "name": name,
            "options": options,
            "combatants": combatants,
        }
        made = await self.request(
            "create", id=None, campaign=self.link.campaign, token=self.link.token, **fields
        )
        return self.link.to(made["fight"])

    async def begin(self, fight: Link, party: Sequence[str] | None = None) -> None:
        """Returns once the fight is open to the group, with the `party` in it: by default, all who live."""
        await self.command({"do": "begin", "fight": fight.fight, "party": party})

    async def fights(self) -> AsyncIterator[Link]:
        """This seat's link to the fight under way, and to each later one as it begins, until we leave."""
        updates, latest = self.updates(), None
        while True:
            if (current := self.view["current"]) not in (None, latest):
                yield self.link.to(latest := current)
            elif await anext(updates, None) is None:
                return


async def create_campaign(
    server: str,
    name: str | None = None,
    *,
    fight: Link | str | None = None,
    key: str | None = None,
    patience: float | None = PATIENCE,
) -> CampaignLinks:
    """Make a campaign, exactly once. `server` and `key` are as for `create`.

    Given the GM's link to a `fight`, the campaign takes over that one's seats, links, party and house rules.
    """
    base, linked_key = parse_server(server)
    fields: Message = {"key": key or linked_key, "name": name}
    if fight is not None:
        first = Link.parse(fight)
        fields |= {"fight": first.fight, "token": first.token}
    request_id = new_id()

    async def ask(connection: Connection) -> Message:
        return await once_available(
            partial(connection.ask, "create_campaign", request_id, **fields), patience
        )

    made = await reconnecting(base, ask, patience)
    tokens = [made["tokens"][role] for role in ("gm", "player", "spectator")]
    return CampaignLinks(*(CampaignLink(base, made["campaign"], token) for token in tokens))


@asynccontextmanager
async def join_campaign(
    link: CampaignLink | str,
    name: str | None = None,
    *,
    watch: bool = False,
    device: str | None = None,
    patience: float | None = PATIENCE,
    on_status: Callable[[Status], object] | None = None,
) -> AsyncIterator[Campaign]:
    """Take a seat in a campaign, as `join` does at a fight. `Campaign.link` brings it back, for good."""
    session = Session(CampaignLink.parse(link), name, patience, on_status, watch, False, device)
    async with running(session):
        yield Campaign(session)
