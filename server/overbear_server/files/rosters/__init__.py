"""Rosters, stat blocks and bestiaries, in the forms that game masters keep them: see docs/rosters.md.

`forms` finds a file's entries, and `conventions` settles what only the whole file tells. `understanding`
reads an entry with the readers in `values`, and `copies` makes its combatants. `reading` does all that for
the command line and for programs, and `preview` for the page.
"""

from overbear_server.files.rosters.common_foes import common_foes
from overbear_server.files.rosters.conventions import Answers
from overbear_server.files.rosters.errors import RosterError
from overbear_server.files.rosters.limits import MAX_BYTES
from overbear_server.files.rosters.reading import Roster, read_roster
from overbear_server.files.rosters.writing import write_roster

__all__ = ["MAX_BYTES", "Answers", "Roster", "RosterError", "common_foes", "read_roster", "write_roster"]
