"""Every request at its limits: those of one message, of a crowd, and of a long fight."""

import base64
import gzip
from contextlib import ExitStack
from functools import cache, partial
from itertools import cycle

from overbear_domain import limits
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_server import limits as server_limits
from overbear_server.http.exports import CONTENT_TYPES
from tests.benchmarks import melee
from tests.benchmarks.campaigns import campaign
from tests.benchmarks.figures import Figures
from tests.benchmarks.logs import Log
from tests.benchmarks.painted import painted
from tests.benchmarks.pictures import pictures
from tests.benchmarks.rig import overbear
from tests.benchmarks.sizes import Sizes
from tests.benchmarks.sockets import Client, Message
from tests.benchmarks.stalls import Bystander, worst
from tests.benchmarks.utmost import (
    CHARTED_DICE,
    HEXES,
    OPTIONS,
    SIDES,
    TEXT,
    VAST_DICE,
    long_id,
    long_name,
    play_every_move,
    share_of,
    visitor,
)
from tests.support.serving import HOST_KEY

KEPT_DICE = f"{limits.DICE_IN_A_ROLL}d{limits.FACES_TO_KEEP_FROM // limits.DICE_IN_A_ROLL}dl1"
PIECE_BYTES = 750_000
"""As much as one message holds in base64."""

_ADVENTURER = {"damage": VAST_DICE, "attacks": 20, "str": 25, "thac0": -100}
_SHEETS = {
    "hex": _ADVENTURER | {"weight": 160},
    "brawl": _ADVENTURER,
    "shove": dict.fromkeys(("vigor", "athletics", "melee", "endurance", "evasion"), 40) | {"at": "B2"},
}


def measure(sizes: Sizes) -> Figures:
    figures: Figures = {}
    for name in sizes.scenes or SCENES:
        with overbear() as rig:
            SCENES[name](Bystander(rig, name, figures), name, sizes)
    return dict(sorted(figures.items())) | {"the worst": worst(*figures.values())}


def _messages(watcher: Bystander, _: str, sizes: Sizes) -> None:
    """What needs no fight to be costly."""
    length = limits.HOUSE_RULES_LENGTH
    house_rules = [
        "a." * (length // 2 - 2) + "a=1",
        "".join(f"{'a.' * (limits.NESTING - 1)}k{n}=1\n" for n in range(length // 32)),
        "".join(f"k{n}: x\n" for n in range(length // 10)),
        "x=[" + "1," * (length // 2 - 3) + "]",
        "x=" + "[" * (length - 2),
        "walls=[" + "101," * (length // 4 - 3) + "]",
        "rows=" + "9" * (length - 5),
        {"walls": HEXES[1:], **OPTIONS["hex"]},
        {f"rule {n}": n for n in range(server_limits.VALUES - 100)},
        {"weight": [{"Percent": str(n), "modifier": "0"} for n in range(server_limits.VALUES // 4)]},
    ]
    with visitor(watcher) as host:
        watcher.ask(host, "ping")
        watcher.ask(host, "ping", padding=[[0]] * (server_limits.VALUES // 2 - 9), may_refuse=True)
        watcher.ask(host, "ping", padding=[[]] * (server_limits.MESSAGE_BYTES // 4), may_refuse=True)
        samples = watcher.ask(host, "catalogue")["samples"]
        for options in house_rules:
            watcher.ask(host, "create", key=HOST_KEY, rules="hex", options=options, may_refuse=True)
        file = base64.b64encode(b"\xe9" * PIECE_BYTES).decode()
        watcher.ask(host, "create", key=HOST_KEY, rules="hex", options_data=file, may_refuse=True)
        for sample, _ in zip(
            cycle(samples), range(share_of(server_limits.LISTED_FIGHTS, sizes, 4)), strict=False
        ):
            made = watcher.ask(host, "create", key=HOST_KEY, sample=sample["id"])
        watcher.ask(host, "fights", key=HOST_KEY)
        watcher.ask(host, "join", fight=made["fight"], token=made["tokens"]["gm"])
        rows = "".join(f"{long_name(n)},9,160\n" for n in range(share_of(limits.COMBATANTS, sizes)))
        watcher.ask(host, "roster", text=f"name,hp,weight\n{rows}", may_refuse=True)
        watcher.ask(host, "roster", data=file, may_refuse=True)
        for sheets in ([{}] * (server_limits.VALUES - 100), [{f"field {n}": n for n in range(40_000)}]):
            watcher.ask(host, "command", command={"do": "add", "combatants": sheets}, may_refuse=True)


def _crowd(watcher: Bystander, rules: str, sizes: Sizes) -> None:
    """As many combatants, seats, effects and links as a fight holds, with the longest names and most dice."""
    count = share_of(limits.COMBATANTS, sizes, 8)
    with visitor(watcher) as gm, visitor(watcher) as player:
        made = watcher.ask(gm, "create", key=HOST_KEY, rules=rules, options=OPTIONS.get(rules))
        fight, tokens = made["fight"], made["tokens"]
        watcher.ask(gm, "join", fight=fight, token=tokens["gm"])
        _muster(watcher, gm, rules, count)
        watcher.do(gm, "offer", side=SIDES[0])
        seats = _seat_namesakes(watcher, gm, fight, tokens["player"], share_of(limits.SEATS, sizes, 2))
        seated = seats[-1]
        watcher.ask(player, "invitation", fight=fight, token=seated["token"])
        watcher.ask(player, "join", fight=fight, token=seated["token"])
        for verb in ("claim", "stand_in", "give_back", "claim"):
            watcher.do(player, verb, actor=long_id(0))
        watcher.do(player, "ask_seat", seat="p1")
        watcher.do(gm, "return_seat", seat=seated["seat"], agreed=False)
        watcher.do(player, "say", text=TEXT)
        watcher.do(gm, "colours", colours={SIDES[0]: "pink"})
        watcher.do(gm, "show_chances")
        watcher.do(gm, "link_sides", sides=SIDES)
        watcher.do(gm, "put_on_side", seat="p1")
        watcher.do(player, "say", text=TEXT, side=SIDES[0])
        watcher.do(player, "roll", dice=VAST_DICE)
        player.socket.close()

        _cast_spells(watcher, gm, count, sizes)
        watcher.do(gm, "start", order=SIDES)
        play_every_move(watcher, gm, long_id(0))
        with visitor(watcher) as player:
            player.ask("join", fight=fight, token=seated["token"])
            watcher.ask(player, "moves", actor=long_id(0))
            watcher.do(player, "end_turn", actor=long_id(0))
            watcher.do(player, "ask_undo")
        watcher.do(gm, "undo")
        _play_before_a_full_table(watcher, gm, fight, seats)
        for dice in () if rules == "shove" else (KEPT_DICE, CHARTED_DICE):
            watcher.do(gm, "edit", actor=long_id(0), set={"damage": dice})
            watcher.ask(gm, "odds", command={"do": "attack", "actor": long_id(0), "target": long_id(1)})
        _use_every_tool(watcher, gm, seated["seat"])
        watcher.do(gm, "assign", side=SIDES[0], seat="bot")
        watcher.watch("a bot's move", gm, lambda: None, seconds=sizes.seconds)
        watcher.do(gm, "assign", side=SIDES[0], seat="gm")
        _look_back(watcher, gm, fight, tokens["gm"], sizes)
        _move_away(watcher, gm, fight, tokens["gm"])


def _muster(watcher: Bystander, gm: Client, rules: str, count: int) -> None:
    sheet = {"hp": limits.HIT_POINTS} | _SHEETS[rules]
    # With one name and no places, the fight must find each of them an id and somewhere to stand.
    horde = [sheet | {"name": long_name(0), "side": long_name(n % (limits.SIDES - 2))} for n in range(count)]
    if rules == "hex":
        watcher.do(gm, "walls", add=HEXES[count * 4 :])
    watcher.ask(gm, "create", key=HOST_KEY, rules=rules, options=OPTIONS.get(rules), combatants=horde)
    watcher.do(gm, "add", combatants=horde)
    watcher.do(gm, "invite")
    watcher.do(gm, "start")
    for _ in range(2):
        watcher.do(gm, "undo")
    if rules == "hex":
        _gather_across_walls(watcher, gm, horde)
    sheets = [sheet | {"id": long_id(n), "name": long_name(n), "side": SIDES[n % 2]} for n in range(count)]
    if rules == "hex":  # The first has a foe beside him, and otherwise room to walk.
        watcher.do(gm, "walls", remove=HEXES[count * 4 :])
        places = ["5050", "5051", *HEXES]
        sheets = [each | {"at": at} for each, at in zip(sheets, places, strict=False)]
    watcher.do(gm, "add", combatants=sheets[:1])
    watcher.do(gm, "copy", actor=long_id(0), count=count - 1)
    watcher.do(gm, "undo")
    watcher.do(gm, "add", combatants=sheets[1:])
    if rules == "shove":
        for number in range(min(count, limits.LINKS // count)):
            others = [long_id(other) for other in range(count) if other != number]
            watcher.do(gm, "edit", actor=long_id(number), set={"engaged": others})


def _gather_across_walls(watcher: Bystander, gm: Client, horde: list[Message]) -> None:
    """Each side has someone walled in, as far as can be from the floor on which the rest must stand."""
    leaders = horde[: min(limits.SIDES - 2, len(horde) // 2)]
    cells = HEXES[-len(leaders) :]
    watcher.do(gm, "walls", remove=cells)
    watcher.do(gm, "add", combatants=[each | {"at": at} for each, at in zip(leaders, cells, strict=True)])
    watcher.do(gm, "add", combatants=horde[len(leaders) :])
    for _ in range(2):
        watcher.do(gm, "undo")


def _seat_namesakes(watcher: Bystander, gm: Client, fight: str, token: str, count: int) -> list[Message]:
    """Each plays one of the party. The last to come has the longest search for a name of his own."""
    seats = []
    for number in range(1, count + 1):
        with visitor(watcher) as guest:
            ask = partial(watcher.ask, guest) if number == count else guest.ask
            seats.append(ask("join", fight=fight, token=token, name=long_name(0)))
        gm.ask("command", command={"do": "assign", "actor": long_id(2 * number), "seat": seats[-1]["seat"]})
    return seats


def _play_before_a_full_table(watcher: Bystander, gm: Client, fight: str, seats: list[Message]) -> None:
    """Every seat is online and has choices of its own, and as many as may have a hidden combatant."""
    hidden = [long_id(2 * number + 2) for number in range(min(len(seats), limits.HIDDEN_PLAYERS))]
    for actor in hidden:
        watcher.do(gm, "edit", actor=actor, set={"hidden": True})
    with ExitStack() as guests:
        for seated in seats:
            guests.enter_context(visitor(watcher)).ask("join", fight=fight, token=seated["token"])
        watcher.do(gm, "configure", open_sheets=True)
        for _ in SIDES:
            watcher.do(gm, "end_turn")
        for _ in range(1 + len(SIDES)):
            watcher.do(gm, "undo")
    for _ in hidden:
        watcher.do(gm, "undo")


def _cast_spells(watcher: Bystander, gm: Client, count: int, sizes: Sizes) -> None:
    """They all end with the first round."""
    total = min(share_of(limits.ALL_EFFECTS, sizes), count * limits.EFFECTS)
    for number in range(total):
        spell = {"actor": long_id(number // limits.EFFECTS), "name": long_name(number % limits.EFFECTS)}
        spell |= {"hit": 1_000, "damage": 1_000, "rounds": 1}
        if number < total - 1:
            gm.ask("command", command={"do": "effect", **spell})
    watcher.do(gm, "effect", **spell)
    watcher.do(gm, "dispel", actor=spell["actor"], name=spell["name"])


def _use_every_tool(watcher: Bystander, gm: Client, seat: str) -> None:
    for verb in ("damage", "heal"):
        watcher.do(gm, verb, actor=long_id(1), amount=limits.HIT_POINTS)
    for changes in ({"hidden": True}, {"hidden": False}, {"name": long_name(999)}):
        watcher.do(gm, "edit", actor=long_id(0), set=changes)
    for verb in ("remove", "bring_back"):
        watcher.do(gm, verb, actor=long_id(0))
    watcher.do(gm, "configure", open_sheets=True)
    watcher.do(gm, "rule", text=TEXT)
    faces = [limits.DIE_SIDES] * limits.TYPED_DICE
    watcher.ask(gm, "command", command={"do": "roll", "dice": VAST_DICE}, rolls=faces, may_refuse=True)
    for _ in SIDES:
        watcher.do(gm, "end_turn")
    watcher.do(gm, "undo")
    watcher.do(gm, "end_turn")
    watcher.do(gm, "reorder", order=SIDES[::-1])
    watcher.do(gm, "undo")
    watcher.do(gm, "unseat", seat=seat)
    watcher.do(gm, "expel", seats=list(gm.ask("view")["view"]["seats"]))


def _look_back(
    watcher: Bystander, gm: Client, fight: str, token: str, sizes: Sizes, pages: int = 100
) -> None:
    for request in ("links", "brief", "survivors"):
        watcher.ask(gm, request)
    head = watcher.ask(gm, "view")["seq"]
    for at in (*range(1, head, head // 8 + 1), *range(max(head - 32, 1), head, 3)):
        watcher.ask(gm, "view", at=at, **{"as": "spectator"})
    after = 0
    while pages and (updates := watcher.ask(gm, "history", after=after)["updates"]):
        after, pages = updates[-1]["seq"], pages - 1
    watcher.ask(gm, "fork", at=head - 1)
    watcher.ask(gm, "fork")
    with visitor(watcher) as seer:
        seer.ask("join", fight=fight, token=token)
        fights = server_limits.FORECAST_FIGHTS
        watcher.watch("forecast", seer, lambda: seer.send("forecast", fights=fights), sizes.seconds)
        watcher.ask(seer, "forecast", party=True, seconds=0.5, may_refuse=True)
        watcher.ask(seer, "cancel", request="none")


def _move_away(watcher: Bystander, gm: Client, fight: str, token: str) -> None:
    """The fight is ended, exported, imported, loaded there from the store, and deleted."""
    watcher.ask(gm, "report")
    watcher.ask(gm, "proof", at=1)
    watcher.ask(gm, "chances")
    watcher.do(gm, "reissue", link="player")
    watcher.do(gm, "finish")
    watcher.do(gm, "publish")
    exports = {extension: watcher.download(gm, fight, token, extension) for extension in CONTENT_TYPES}
    log = gzip.decompress(exports["jsonl"])
    for offset in range(0, len(log), PIECE_BYTES):
        piece = base64.b64encode(log[offset : offset + PIECE_BYTES]).decode()
        watcher.ask(gm, "upload", key=HOST_KEY, offset=offset, data=piece)
    made = watcher.ask(gm, "import", key=HOST_KEY)
    watcher.ask(gm, "join", fight=made["fight"], token=made["tokens"]["gm"])
    for request in ("delete", "undelete", "delete", "erase"):
        watcher.ask(gm, request, fight=fight, key=HOST_KEY)
        watcher.ask(gm, "fights", key=HOST_KEY, deleted=True)


def _full(watcher: Bystander, kind: str, sizes: Sizes) -> None:
    """A fight with as many commits as it may have, or as many bytes."""
    log = _full_log(kind, sizes.share)
    log.store(watcher.rig.redis.url)
    with visitor(watcher) as gm:
        watcher.ask(gm, "join", fight=log.id, token=log.gm_token)
        watcher.do(gm, "undo")
        _look_back(watcher, gm, log.id, log.gm_token, sizes, pages=3)
        watcher.ask(gm, "fights", key=HOST_KEY)
        if kind == "heavy":
            _move_away(watcher, gm, log.id, log.gm_token)
        else:  # Its jobs take minutes, and all that they ask of the server itself is at their start.
            watcher.watch("report", gm, lambda: gm.send("report"), sizes.seconds)
            with visitor(watcher) as host:
                watcher.ask(host, "delete", fight=log.id, key=HOST_KEY)


@cache
def _full_log(kind: str, share: float) -> Log:
    log = Log("hex", melee.SETUP)
    blows = cycle(command for _, command in melee.ROUND)
    commits, size = 0, 0
    while commits < limits.COMMITS * share - 100 and size < limits.LOG_MIB * 2**20 * share * 0.99:
        # One in ten is a blow, since a log of blows alone would be full by its bytes first.
        talk: Message = {"do": "rule", "text": TEXT if kind == "heavy" else "No."}
        log.add(talk if commits % 10 else next(blows))
        commits, size = commits + 1, size + len(log.timeline.packed[-1])
    return log


SCENES = {
    "messages": _messages,
    **dict.fromkeys(RULE_SETS, _crowd),
    "painted": painted,
    "pictures": pictures,
    "campaign": campaign,
    "long": _full,
    "heavy": _full,
}
