"""The most that one fight may hold. docs/limits.md states them."""

COMMITS = 200_000
LOG_MIB = 256
COMBATANTS = 500
SEATS = 200
REMOVED_KEPT = 20
ALLIES_LISTED = 40
LINKS_ADDED = 2_000  # Each is an event, and a crowd could name a quarter of a million.
EFFECTS = 50
HIT_POINTS = 1_000_000
ID_LENGTH = 64
NAME_LENGTH = 100
TEXT_LENGTH = 2_000
DICE_IN_A_ROLL = 100
DIE_SIDES = 1_000
KINDS_OF_DICE = 10
DICE_LENGTH = 200
FACES_TO_KEEP_FROM = 400  # On a sheet, whose odds cost the square of it.
TYPED_DICE = 2_000
TABLE_ROWS = 200
HOUSE_RULES_LENGTH = 50_000
NESTING = 12
