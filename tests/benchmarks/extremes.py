"""Every request at its limits: those of one message, of a crowd, and of a long fight."""

import base64
import gzip
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from itertools import cycle

from overbear_domain import limits
from overbear_domain.rulesets.hex.map import label
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_server import limits as server_limits
from overbear_server.http.exports import CONTENT_TYPES
from tests.benchmarks import melee
from tests.benchmarks.figures import Figures
from tests.benchmarks.logs import Log
from tests.benchmarks.rig import overbear
from tests.benchmarks.sizes import Sizes
from tests.benchmarks.sockets import Client, Message
from tests.benchmarks.stalls import Bystander, worst
from tests.support.serving import HOST_KEY
from tests.support.whole_fight import BOW

SIDES = ("party", "foes")
TEXT = "🎲" * limits.TEXT_LENGTH
VAST_DICE = f"{limits.DICE_IN_A_ROLL}d{limits.DIE_SIDES}"
CHARTED_DICE = f"{limits.DICE_IN_A_ROLL}d{limits.SUMS_CHARTED // limits.DICE_IN_A_ROLL + 1}"
KEPT_DICE = f"{limits.DICE_IN_A_ROLL}d{limits.FACES_TO_KEEP_FROM // limits.DICE_IN_A_ROLL}dl1"
PIECE_BYTES = 750_000
"""As much as one message holds in base64."""

_HEXES = [label(column, row) for column in range(1, 100) for row in range(1, 100)]
_ADVENTURER = {"damage": VAST_DICE, "attacks": 20, "str": 25, "thac0": -100}
_SHEETS = {
    "hex": _ADVENTURER | {"weight": 160},
    "brawl": _ADVENTURER,
    "shove": dict.fromkeys(("vigor", "athletics", "melee", "endurance", "evasion"), 40) | {"at": "B2"},
}
_OPTIONS = {
    "hex": {"columns": 99, "rows": 99, "action_points": 20, "critical": 10, "retry_first_miss": True},
    "shove": {"lanes": 26, "ranks": 99, "die": 20, "success": 12, "helpers": 10, "shield_wall": 10},
}


def measure(sizes: Sizes) -> Figures:
    figures: Figures = {}
    for name in sizes.scenes or SCENES:
        with overbear() as rig:
            SCENES[name](Bystander(rig, name, figures), name, sizes)
    return dict(sorted(figures.items())) | {"the worst": worst(*figures.values())}


def _name(number: int) -> str:
    return f"{number:03}".rjust(limits.NAME_LENGTH, "🎲")


def _id(number: int) -> str:
    return f"{number:03}".rjust(limits.ID_LENGTH, "c")


def _share(limit: int, sizes: Sizes, least: int = 1) -> int:
    return max(least, int(limit * sizes.share))


@contextmanager
def _visitor(watcher: Bystander) -> Iterator[Client]:
    client = watcher.rig.connect()
    client.expects_refusals = True
    with client.socket:
        yield client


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
        {"walls": _HEXES[1:], **_OPTIONS["hex"]},
        {f"rule {n}": n for n in range(server_limits.VALUES - 100)},
        {"weight": [{"Percent": str(n), "modifier": "0"} for n in range(server_limits.VALUES // 4)]},
    ]
    with _visitor(watcher) as host:
        watcher.ask(host, "ping")
        watcher.ask(host, "ping", padding=[[0]] * (server_limits.VALUES // 2 - 9), may_refuse=True)
        watcher.ask(host, "ping", padding=[[]] * (server_limits.MESSAGE_BYTES // 4), may_refuse=True)
        samples = watcher.ask(host, "catalogue")["samples"]
        for options in house_rules:
            watcher.ask(host, "create", key=HOST_KEY, rules="hex", options=options, may_refuse=True)
        file = base64.b64encode(b"\xe9" * PIECE_BYTES).decode()
        watcher.ask(host, "create", key=HOST_KEY, rules="hex", options_data=file, may_refuse=True)
        for sample, _ in zip(
            cycle(samples), range(_share(server_limits.LISTED_FIGHTS, sizes, 4)), strict=False
        ):
            made = watcher.ask(host, "create", key=HOST_KEY, sample=sample["id"])
        watcher.ask(host, "fights", key=HOST_KEY)
        watcher.ask(host, "join", fight=made["fight"], token=made["tokens"]["gm"])
        rows = "".join(f"{_name(n)},9,160\n" for n in range(_share(limits.COMBATANTS, sizes)))
        watcher.ask(host, "roster", text=f"name,hp,weight\n{rows}", may_refuse=True)
        watcher.ask(host, "roster", data=file, may_refuse=True)
        for sheets in ([{}] * (server_limits.VALUES - 100), [{f"field {n}": n for n in range(40_000)}]):
            watcher.ask(host, "command", command={"do": "add", "combatants": sheets}, may_refuse=True)


def _crowd(watcher: Bystander, rules: str, sizes: Sizes) -> None:
    """As many combatants, seats, effects and links as a fight holds, with the longest names and most dice."""
    count = _share(limits.COMBATANTS, sizes, 8)
    with _visitor(watcher) as gm, _visitor(watcher) as player:
        made = watcher.ask(gm, "create", key=HOST_KEY, rules=rules, options=_OPTIONS.get(rules))
        fight, tokens = made["fight"], made["tokens"]
        watcher.ask(gm, "join", fight=fight, token=tokens["gm"])
        _muster(watcher, gm, rules, count)
        watcher.do(gm, "offer", side=SIDES[0])
        seats = _seat_namesakes(watcher, gm, fight, tokens["player"], _share(limits.SEATS, sizes, 2))
        seated = seats[-1]
        watcher.ask(player, "invitation", fight=fight, token=seated["token"])
        watcher.ask(player, "join", fight=fight, token=seated["token"])
        for verb in ("claim", "give_back", "claim"):
            watcher.do(player, verb, actor=_id(0))
        watcher.do(player, "ask_seat", seat="p1")
        watcher.do(gm, "return_seat", seat=seated["seat"], agreed=False)
        watcher.do(player, "say", text=TEXT)
        watcher.do(player, "roll", dice=VAST_DICE)
        player.socket.close()

        _cast_spells(watcher, gm, count, sizes)
        watcher.do(gm, "start", order=SIDES)
        _play_every_move(watcher, gm, _id(0))
        with _visitor(watcher) as player:
            player.ask("join", fight=fight, token=seated["token"])
            watcher.ask(player, "moves", actor=_id(0))
            watcher.do(player, "end_turn", actor=_id(0))
            watcher.do(player, "ask_undo")
        watcher.do(gm, "undo")
        _play_before_a_full_table(watcher, gm, fight, seats)
        for dice in () if rules == "shove" else (KEPT_DICE, CHARTED_DICE):
            watcher.do(gm, "edit", actor=_id(0), set={"damage": dice})
            watcher.ask(gm, "odds", command={"do": "attack", "actor": _id(0), "target": _id(1)})
        _use_every_tool(watcher, gm, seated["seat"])
        watcher.do(gm, "assign", side=SIDES[0], seat="bot")
        watcher.watch("a bot's move", gm, lambda: None, seconds=sizes.seconds)
        watcher.do(gm, "assign", side=SIDES[0], seat="gm")
        _look_back(watcher, gm, fight, tokens["gm"], sizes)
        _move_away(watcher, gm, fight, tokens["gm"])


def _muster(watcher: Bystander, gm: Client, rules: str, count: int) -> None:
    sheet = {"hp": limits.HIT_POINTS} | _SHEETS[rules]
    # With one name and no places, the fight must find each of them an id and somewhere to stand.
    horde = [sheet | {"name": _name(0), "side": _name(n % (limits.SIDES - 2))} for n in range(count)]
    if rules == "hex":
        watcher.do(gm, "walls", add=_HEXES[count * 4 :])
    watcher.ask(gm, "create", key=HOST_KEY, rules=rules, options=_OPTIONS.get(rules), combatants=horde)
    watcher.do(gm, "add", combatants=horde)
    watcher.do(gm, "invite")
    watcher.do(gm, "start")
    for _ in range(2):
        watcher.do(gm, "undo")
    if rules == "hex":
        _gather_across_walls(watcher, gm, horde)
    sheets = [sheet | {"id": _id(n), "name": _name(n), "side": SIDES[n % 2]} for n in range(count)]
    if rules == "hex":  # The first has a foe beside him, and otherwise room to walk.
        watcher.do(gm, "walls", remove=_HEXES[count * 4 :])
        places = ["5050", "5051", *_HEXES]
        sheets = [each | {"at": at} for each, at in zip(sheets, places, strict=False)]
    watcher.do(gm, "add", combatants=sheets[:1])
    watcher.do(gm, "copy", actor=_id(0), count=count - 1)
    watcher.do(gm, "undo")
    watcher.do(gm, "add", combatants=sheets[1:])
    if rules == "shove":
        for number in range(min(count, limits.LINKS // count)):
            others = [_id(other) for other in range(count) if other != number]
            watcher.do(gm, "edit", actor=_id(number), set={"engaged": others})


def _gather_across_walls(watcher: Bystander, gm: Client, horde: list[Message]) -> None:
    """Each side has someone walled in, as far as can be from the floor on which the rest must stand."""
    leaders = horde[: min(limits.SIDES - 2, len(horde) // 2)]
    cells = _HEXES[-len(leaders) :]
    watcher.do(gm, "walls", remove=cells)
    watcher.do(gm, "add", combatants=[each | {"at": at} for each, at in zip(leaders, cells, strict=True)])
    watcher.do(gm, "add", combatants=horde[len(leaders) :])
    for _ in range(2):
        watcher.do(gm, "undo")


def _seat_namesakes(watcher: Bystander, gm: Client, fight: str, token: str, count: int) -> list[Message]:
    """Each plays one of the party. The last to come has the longest search for a name of his own."""
    seats = []
    for number in range(1, count + 1):
        with _visitor(watcher) as guest:
            ask = partial(watcher.ask, guest) if number == count else guest.ask
            seats.append(ask("join", fight=fight, token=token, name=_name(0)))
        gm.ask("command", command={"do": "assign", "actor": _id(2 * number), "seat": seats[-1]["seat"]})
    return seats


def _play_before_a_full_table(watcher: Bystander, gm: Client, fight: str, seats: list[Message]) -> None:
    """Every seat is online and has choices of its own, and as many as may have a hidden combatant."""
    hidden = [_id(2 * number + 2) for number in range(min(len(seats), limits.HIDDEN_PLAYERS))]
    for actor in hidden:
        watcher.do(gm, "edit", actor=actor, set={"hidden": True})
    with ExitStack() as guests:
        for seated in seats:
            guests.enter_context(_visitor(watcher)).ask("join", fight=fight, token=seated["token"])
        watcher.do(gm, "configure", open_sheets=True)
        for _ in SIDES:
            watcher.do(gm, "end_turn")
        for _ in range(1 + len(SIDES)):
            watcher.do(gm, "undo")
    for _ in hidden:
        watcher.do(gm, "undo")


def _cast_spells(watcher: Bystander, gm: Client, count: int, sizes: Sizes) -> None:
    """They all end with the first round."""
    total = min(_share(limits.ALL_EFFECTS, sizes), count * limits.EFFECTS)
    for number in range(total):
        spell = {"actor": _id(number // limits.EFFECTS), "name": _name(number % limits.EFFECTS)}
        spell |= {"hit": 1_000, "damage": 1_000, "rounds": 1}
        if number < total - 1:
            gm.ask("command", command={"do": "effect", **spell})
    watcher.do(gm, "effect", **spell)
    watcher.do(gm, "dispel", actor=spell["actor"], name=spell["name"])


def _play_every_move(watcher: Bystander, gm: Client, actor: str, is_decision: bool = False) -> None:
    """The first of each verb, with every helper and whatever decision follows it. Each is then undone."""
    moves = [move for move in watcher.ask(gm, "moves", actor=actor)["moves"] if not move.get("refused")]
    for move in {move["command"]["do"]: move for move in reversed(moves)}.values():
        command = move["command"] | ({"with": move["allies"]} if "allies" in move else {})
        if watcher.ask(gm, "odds", command=command, may_refuse=True)["type"] == "refused":
            watcher.ask(gm, "odds", command=(command := move["command"]))
        if "impact" in command or command["do"] == "shove":
            watcher.ask(gm, "command", command=command)
            watcher.do(gm, "undo")
            command |= {"impact": 1_000}
        watcher.ask(gm, "command", command=command)
        if not is_decision and (pending := watcher.ask(gm, "view")["view"]["pending"]):
            _play_every_move(watcher, gm, pending["actor"] if isinstance(pending, dict) else pending, True)
        watcher.do(gm, "undo")


def _use_every_tool(watcher: Bystander, gm: Client, seat: str) -> None:
    for verb in ("damage", "heal"):
        watcher.do(gm, verb, actor=_id(1), amount=limits.HIT_POINTS)
    for changes in ({"hidden": True}, {"hidden": False}, {"name": _name(999)}):
        watcher.do(gm, "edit", actor=_id(0), set=changes)
    for verb in ("remove", "bring_back"):
        watcher.do(gm, verb, actor=_id(0))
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
    with _visitor(watcher) as seer:
        seer.ask("join", fight=fight, token=token)
        fights = server_limits.FORECAST_FIGHTS
        watcher.watch("forecast", seer, lambda: seer.send("forecast", fights=fights), sizes.seconds)


def _move_away(watcher: Bystander, gm: Client, fight: str, token: str) -> None:
    """The fight is ended, exported, imported, loaded there from the store, and deleted."""
    watcher.ask(gm, "report")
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


def _painted(watcher: Bystander, _: str, sizes: Sizes) -> None:
    """A full map of terrain, and a crowd with nearly as many weapons and powers as a fight holds."""
    count = _share(limits.COMBATANTS, sizes, 8)
    effect = {"name": _name(0), "hit": 1, "turns": 9}
    bow = {"damage": "10d8", "range": [limits.RANGE] * 3, "on_hit": {"effect": effect, "save": "death"}}
    burst = {"range": limits.RANGE, "radius": limits.RADIUS, "damage": CHARTED_DICE, "save": "spell"}
    weapons = [bow | {"name": _name(n)} for n in range(limits.WEAPONS)]
    powers = [burst | {"name": _name(n), "half": True, "effect": effect} for n in range(limits.POWERS)]
    plain = {"hp": 9_000, "weight": 160, "morale": 11}
    leader = plain | {"id": _id(0), "name": _name(0), "side": SIDES[0], "at": "5050", "stride": 8}
    leader |= {"weapons": weapons, "powers": powers, "note": "🎲" * limits.NOTE_LENGTH}
    foe = plain | {"id": _id(1), "name": _name(1), "side": SIDES[1], "at": "5051"}
    archer = plain | {"weapons": [BOW | {"name": f"bow {n}", "range": [limits.RANGE] * 3} for n in range(3)]}
    archers = [archer | {"id": _id(n), "name": _name(n), "side": SIDES[n % 2]} for n in range(2, count)]
    ground = [hex for hex in _HEXES if hex not in ("5050", "5051")]
    with _visitor(watcher) as gm:
        options = _OPTIONS["hex"] | {"preset": "authentic"}
        made = watcher.ask(gm, "create", key=HOST_KEY, rules="hex", options=options)
        watcher.ask(gm, "join", fight=made["fight"], token=made["tokens"]["gm"])
        watcher.do(gm, "terrain", hexes=_HEXES, kind="rough")
        watcher.do(gm, "terrain", hexes=[*ground[::23], "5049"], kind="door")
        watcher.do(gm, "terrain", hexes=[*ground[1::23], "5052"], kind="drop", depth=limits.DEPTH)
        watcher.do(gm, "add", combatants=[leader])
        watcher.ask(
            gm,
            "command",
            command={"do": "copy", "actor": _id(0), "count": limits.COMBATANTS - 1},
            may_refuse=True,
        )
        watcher.do(gm, "add", combatants=[foe, *archers])
        watcher.do(gm, "start", order=SIDES)
        _play_every_move(watcher, gm, _id(0))
        everyone = [_id(n) for n in range(count)]
        for verb in ("save", "morale"):
            watcher.do(gm, verb, actors=everyone)
        watcher.do(gm, "improvise", actor=_id(0), text=TEXT, dice=VAST_DICE)
        standing = [each["at"] for each in gm.ask("view")["view"]["combatants"].values()]
        watcher.do(gm, "terrain", hexes=standing, kind="fire", damage="10d6")
        watcher.do(gm, "end_turn")


def _full(watcher: Bystander, kind: str, sizes: Sizes) -> None:
    """A fight with as many commits as it may have, or as many bytes."""
    log = _full_log(kind, sizes.share)
    log.store(watcher.rig.redis.url)
    with _visitor(watcher) as gm:
        watcher.ask(gm, "join", fight=log.id, token=log.gm_token)
        watcher.do(gm, "undo")
        _look_back(watcher, gm, log.id, log.gm_token, sizes, pages=3)
        watcher.ask(gm, "fights", key=HOST_KEY)
        if kind == "heavy":
            _move_away(watcher, gm, log.id, log.gm_token)
        else:  # Its jobs take minutes, and all that they ask of the server itself is at their start.
            watcher.watch("report", gm, lambda: gm.send("report"), sizes.seconds)
            with _visitor(watcher) as host:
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
    "painted": _painted,
    "long": _full,
    "heavy": _full,
}
