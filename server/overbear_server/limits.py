"""Every bound that the server sets. docs/limits.md states them, together with the domain's."""

KIB = 1024
MIB = 1024 * KIB

# One message.
MESSAGE_BYTES = 1 * MIB
NESTING = 16
VALUES = 50_000
ID_LENGTH = 64
PUBLIC_ID_LENGTH = 16  # The least for a `create` with no key, whose id is all that guards its tokens.
HOST_KEY_LENGTH = 12  # The least.
WORD_LENGTH = 256  # A key, a token, or the id of a fight, a seat or a combatant.
SAFE_INTEGER = 2**53 - 1  # The largest that JavaScript holds exactly.

# One HTTP request.
URL_BYTES = 8 * KIB
HEAD_BYTES = 64 * KIB  # A browser also sends the cookies of every other application on the host.
HEADERS = 128
BODY_BYTES = 64 * MIB
SEAT_COOKIE_BYTES = 2_800  # In base 64, and with its name, a cookie must stay under 4 KiB.
BODY_SECONDS = 600
BODY_PAUSE_SECONDS = 60
DISCARD_SECONDS = 30  # How long the rest of a refused body is read, so that its sender hears the refusal.
KEEP_ALIVE_SECONDS = 15

# One connection.
REQUESTS_A_SECOND = 50
BURST_SECONDS = 4
BYTES_A_REQUEST = 16 * KIB  # A longer message counts as several requests.
REFUSALS_IN_A_FLOOD = 1_000
SPARE_FRAMES = 10_000  # Pings and fragments, between two pings of ours.
REST_FACTOR = 3  # After a costly request a connection waits this many times as long as it took.
WITNESS_BYTES = 512  # The longest message that is taken out of turn, as a witness's answer.
WITNESS_BACKLOG_BYTES = 64 * KIB  # Waiting requests, past which even a witness is not read from.
CONGESTED_BYTES = 256 * KIB
QUEUED_BYTES = 4 * MIB
PING_SECONDS = 20
SILENT_PINGS = 3

# One picture.
MAP_UPLOAD_BYTES = 64 * MIB
PORTRAIT_UPLOAD_BYTES = 32 * MIB  # From a player.
UPLOAD_PIXELS = 120_000_000  # A JPEG may have twice as many, since it can be read at half its size.
MAP_PIXELS = 16_000_000  # As it is kept. A phone's browser may draw no more.
PICTURE_BYTES = 16 * MIB  # As it is kept.
WALL_PIECES = 200_000  # In a Universal VTT file: its lines, and the squares that they run along.
PICTURE_SECONDS = 60

# One network address.
BODIES_AN_ADDRESS_BYTES = 192 * MIB
CONNECTIONS_AN_ADDRESS = 1_000
WRONG_KEYS_A_MINUTE = 20
PUBLIC_FIGHTS_AN_HOUR = 30
JOBS_A_MINUTE = 120
ADDRESSES_REMEMBERED = 50_000

# One fight.
SPECTATORS = 10_000
CONNECTIONS_A_SEAT = 100
WITNESSES = 32  # Of one roll.
WITNESSES_A_SEAT = 2
WITNESS_SECONDS = 0.45  # With the append, a roll is then delayed by half a second at most.
WITNESS_REST_SECONDS = 30  # For one that was late twice in a row.
DEVICES_NOTED = 20  # Of one seat. By then the log shows that it is shared.
HISTORY_PAGE = 500
HISTORY_PAGE_BYTES = 512 * KIB
VERB_BYTES = 512 * KIB  # Of one verb's moves, in an answer to `moves`.
SNAPSHOT_BYTES = 4 * MIB  # A fight whose state is larger is replayed instead.
FORECAST_FIGHTS = 10_000
FORECASTS_A_FIGHT = 12  # At once, on one server.
GRAPH_SECONDS = 300  # Of the processor, for one graph of chances.
GRAPH_SECONDS_A_MOVE = 3  # More, since following a fight live costs more than graphing it afterwards.
GRAPH_MOST_SECONDS = 1_800
GRAPH_PLAY_OUT_SECONDS = 30
GRAPH_EXPORT_SECONDS = 2  # How long an export waits for it.
GMS_PICTURE_BYTES = 128 * MIB
SEAT_PICTURE_BYTES = 4 * MIB
PLAYERS_PICTURE_BYTES = 32 * MIB
LEAST_PICTURE_BYTES = 64 * KIB  # What even the smallest counts as, which bounds their number.
POINTS_A_SECOND = 5  # Of one seat, on one server.
PLAYERS_POINTS_A_SECOND = 20  # Of them all, since each goes to every spectator.
POINTS_BURST_SECONDS = 2

# One store.
PUBLIC_FIGHTS = 10_000
FORKS = 100  # Of one fight, with the forks of its forks.
DELETED_DAYS = 7

# One server process.
CONNECTIONS = 50_000
SPARE_CONNECTIONS = 32  # Past either limit on connections, so many more are still told why.
BODIES_BYTES = 512 * MIB  # Of all the HTTP requests under way.
LISTED_FIGHTS = 500  # In one answer.
IDLE_FIGHTS = 32
IDLE_SECONDS = 5
IMPORT_BYTES = 512 * MIB
JOB_PROCESSES = 2
JOBS = 24  # Running or waiting.
JOB_SECONDS = 300
FORECASTS = 64  # At once.
GRAPHS_AT_ONCE = 8
GRAPHS = 64  # Under way or waiting.
FORECAST_PROCESSES = 8
FORECAST_SECONDS = 120
PLAY_OUT_STEP_SECONDS = 60  # For one command of a bot.
ROSTER_SECONDS = 60
ROSTER_BYTES = 20 * MIB
JOB_MEMORY_BYTES = 2048 * MIB

# Discord

DISCORD_SECONDS = 10  # To connect, and again to answer.
TURN_SECONDS = 15 * 60  # How long a fight stands still before its turn is posted, by default.
MOST_TURN_SECONDS = 7 * 24 * 60 * 60
