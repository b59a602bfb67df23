"""How large a roster or a bestiary may be."""

from overbear_server.limits import ROSTER_BYTES

MAX_BYTES = ROSTER_BYTES
MAX_UNPACKED_BYTES = 8_000_000
MAX_XML_TAGS = 300_000
MAX_ENTRIES = 20_000
MAX_ROWS = 50_000
MAX_LINES = 1_000_000
MAX_COLUMNS = 600
MAX_CELLS = 1_000_000
MAX_NESTING = 20  # Of YAML.
MAX_CELL_LENGTH = 400
MAX_LIST_LENGTH = 10_000  # Of a cell of weapons or powers, or a note.
MAX_PROBLEMS = 10
MAX_NOTES = 50

TOO_LARGE = f"A file may be {MAX_BYTES // 2**20} MB at most."
