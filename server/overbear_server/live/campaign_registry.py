"""The campaigns in this server's memory, and the making of new ones."""

from overbear_domain.campaign.timeline import CampaignTimeline
from overbear_domain.log.envelope import CommandEnvelope
from overbear_server.access.tokens import CAMPAIGN_ID
from overbear_server.live.campaign import LiveCampaign
from overbear_server.live.campaign_aggregate import campaign_entry
from overbear_server.live.registry import Registry
from overbear_server.live.secrets import Secrets, new_stamp


class CampaignRegistry(Registry[LiveCampaign]):
    noun = "campaign"
    id_pattern = CAMPAIGN_ID

    async def create(self, id: str, secrets: Secrets, founding: CommandEnvelope) -> None:
        """Nothing changes if the store has that campaign, even deleted. Raises `Refused`."""
        step = CampaignTimeline().propose(founding, new_stamp())
        await self._store.create(id, secrets.pack(), [campaign_entry(step)])

    def _new(self, id: str, secrets: Secrets) -> LiveCampaign:
        return LiveCampaign(id, secrets, self._machinery)
