"""The Python client. The names here are the package's public API: see docs/python-client.md."""

from overbear_clients.client.errors import Disconnected, Refused
from overbear_clients.client.hosting import Links, create
from overbear_clients.client.http import download
from overbear_clients.client.link import Link
from overbear_clients.client.table import Table, join
from overbear_clients.client.updates import Update

__all__ = ["Disconnected", "Link", "Links", "Refused", "Table", "Update", "create", "download", "join"]
