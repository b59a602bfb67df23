"""The most that one campaign may hold. docs/campaigns.md states them."""

COMMITS = 50_000
RESERVED_COMMITS = 5_000  # Beyond those, for shutting people out and bringing the party home.
LOG_MIB = 64
SEAT_MIB = 4  # Of one player's commands.
PLAYERS_MIB = 32
SAFE_SEAT_KIB = 64  # What a player may send however much the others have.
FIGHTS = 1_000  # Ever prepared.
PREPARED = 50
PARTY = 50
SHEET_KIB = 16
BESTIARIES = 20
BESTIARY_ENTRIES = 500
