"""The Python client.

The names in `__all__` are the package's whole public API: see docs/python-client.md.
"""

from overbear_clients.client.campaign import Campaign, CampaignLinks, create_campaign, join_campaign
from overbear_clients.client.errors import Disconnected
from overbear_clients.client.forecast import forecast
from overbear_clients.client.hosting import Links, create
from overbear_clients.client.http import download, upload
from overbear_clients.client.link import CampaignLink, Link
from overbear_clients.client.table import Table, join
from overbear_clients.client.updates import Update
from overbear_domain import Refused

__all__ = [
    "Campaign",
    "CampaignLink",
    "CampaignLinks",
    "Disconnected",
    "Link",
    "Links",
    "Refused",
    "Table",
    "Update",
    "create",
    "create_campaign",
    "download",
    "forecast",
    "join",
    "join_campaign",
    "upload",
]
