"""Lists of combatants, in the forms that game masters keep them: see docs/rosters.md."""

from overbear_server.files.rosters.errors import RosterError
from overbear_server.files.rosters.limits import MAX_BYTES
from overbear_server.files.rosters.reading import Roster, read_roster
from overbear_server.files.rosters.writing import write_roster

__all__ = ["MAX_BYTES", "Roster", "RosterError", "read_roster", "write_roster"]
