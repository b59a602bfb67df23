"""What happened in a fight, worked out from the stored events of the GM's log.

It follows the manual and imports nothing of the product, so a mistake in a projection or in the report is not
repeated here. Where they follow views and mark what was undone, this deletes the undone commits and reads on.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

OUT_OF_THE_FIGHT = {"down", "dead", "bound"}


@dataclass
class Throw:
    """A roll with dice in it."""

    roll: dict
    who: str
    target: str
    commit: dict
    round: int
    against: dict | None = None
    """The other pool of a contest."""
    player: str = "GM"


@dataclass
class Row:
    """A combatant, from when the viewer first saw him."""

    id: str
    name: str = ""
    side: str = ""
    dealt: int = 0
    taken: int = 0
    removed: int | None = None
    hit_points: list = field(default_factory=list)
    attempts: list = field(default_factory=list)


class Table:
    """The state, as far as a report rests on it, and what the GM or a spectator has seen of it."""

    def __init__(self, is_gm):
        self.is_gm = is_gm
        self.sheets, self.absent = {}, {}
        self.played, self.sides_seen = set(), set()
        self.players, self.owners = {"bot": "Bots"}, {}
        self.open_sheets = False
        self.round = 0
        self.victor = self.won_in = None
        self.rows, self.rounds, self.throws, self.wounds = [], [], [], []

    def sees(self, *ids):
        return self.is_gm or not any(self.sheets[id].get("hidden") for id in ids)

    def knows(self, id):
        is_open = self.open_sheets or self.sheets[id].get("open") or id in self.played
        return self.is_gm or (self.sees(id) and is_open)

    def follow(self, commit):
        began_in = self.round
        for event in commit["closed"]["events"]:
            self._apply(event, commit["seq"])
            self._note_wound(event, began_in)
            self._note_throws(event, commit, began_in)
            self._note_victor()
        self._look(commit["seq"])

    def _apply(self, event, seq):
        match event:
            case {"type": "Added"}:
                for sheet in event["fighters"]:
                    earlier = self.absent[sheet["id"]] if event.get("returning") else {"row": None}
                    self.sheets[sheet["id"]] = sheet | {"row": earlier["row"]}
                    if not event.get("returning"):
                        self.played.discard(sheet["id"])
                        self.owners.pop(sheet["id"], None)
            case {"type": "Edited", "fighter": {"id": id} as sheet}:
                self.sheets[id] = sheet | {"row": self.sheets[id]["row"]}
            case {"type": "Removed", "who": id}:
                if self.sees(id):
                    self.sheets[id]["row"].removed = seq
                self.absent[id] = self.sheets.pop(id)
            case {"type": "Wounded", "who": id, "amount": amount}:
                self.sheets[id]["hp"] -= amount
            case {"type": "Healed" | "Recovered", "who": id, "hp": hp}:
                self.sheets[id]["hp"] = hp
            case {"type": "StateChanged", "who": id}:
                self.sheets[id]["conditions"] = event["conditions"]
            case {"type": "TurnStarted"}:
                self.round = event["round"]
            case {"type": "Configured"}:
                self.open_sheets = event["settings"].get("open_sheets", False)
            case {"type": "Assigned"}:
                self.played.update(event["ids"])
                self.owners |= dict.fromkeys(event["ids"], event["seat"])
            case {"type": "Seated"}:
                self.players[event["seat"]] = event["name"]

    def _note_wound(self, event, round):
        if event["type"] == "Wounded" and self.sees(event["who"]):
            victim = self.sheets[event["who"]]
            victim["row"].taken += event["amount"]
            self.wounds.append((round, victim["name"], event["amount"]))
            if "by" in event and self.sees(event["by"]):
                self.sheets[event["by"]]["row"].dealt += event["amount"]

    def _note_throws(self, event, commit, round):
        if event["type"] == "InitiativeRolled":
            if self.is_gm or not event["secret"]:
                roll = {"label": "Initiative", "sides": 6, "faces": [event["face"]], "total": event["face"]}
                self.throws.append(Throw(roll, event["side"], "", commit, round))
            return
        rolls = [event.get("roll"), event.get("turns"), *event.get("rolls", ()), *event.get("further", ())]
        rolls = [roll for roll in rolls if isinstance(roll, dict) and roll["faces"]]
        if event["type"] == "Rolled":
            if self.is_gm or not event.get("between"):
                speaker = event["speaker"]
                self.throws += [Throw(roll, speaker, "", commit, round, player=speaker) for roll in rolls]
            return
        parties = [event[part] for part in ("target", "who") if part in event]
        for roll in rolls:
            if self.sees(*parties, *roll["of"]):
                roller, *_ = roll["of"]
                names = [self.sheets[id]["name"] for id in (roller, *parties) if id != roller]
                others = [each for each in rolls if each is not roll and "success" in each]
                known = self._as_known(roll)
                throw = Throw(known, self.sheets[roller]["name"], "".join(names[:1]), commit, round, *others)
                throw.player = self.players.get(self.owners.get(roller), "GM")
                self.throws.append(throw)
                if "hit" in roll:
                    self.sheets[roller]["row"].attempts.append(throw)

    def _as_known(self, roll):
        if all(map(self.knows, roll["of"])):
            return roll
        modifiers = [
            each for each in roll.get("modifiers", ()) if all(map(self.knows, each.get("of", roll["of"][:1])))
        ]
        rest = {name: value for name, value in roll.items() if name not in ("total", "needed", "chance")}
        return rest | {"modifiers": modifiers}

    def _note_victor(self):
        seen = [sheet for id, sheet in self.sheets.items() if self.sees(id)]
        self.sides_seen.update(sheet["side"] for sheet in seen)
        standing = {each["side"] for each in seen if not OUT_OF_THE_FIGHT & {*each.get("conditions", ())}}
        victor = min(standing) if self.round and len(standing) == 1 < len(self.sides_seen) else None
        if victor != self.victor:
            self.victor, self.won_in = victor, self.round

    def _look(self, seq):
        if self.round and self.round not in (round for _, round in self.rounds):
            self.rounds.append([seq, self.round])
        for id, sheet in self.sheets.items():
            if self.sees(id):
                if sheet["row"] is None:
                    sheet["row"] = Row(id)
                    self.rows.append(sheet["row"])
                sheet["row"].name, sheet["row"].side, sheet["row"].removed = (
                    sheet["name"],
                    sheet["side"],
                    None,
                )
            if row := sheet["row"]:
                if not self.knows(id):
                    row.hit_points = []
                elif [hp for _, hp in row.hit_points[-1:]] != [sheet["hp"]]:
                    row.hit_points.append([seq, sheet["hp"]])


class Account:
    """`table` is the fight as it finally went, and `throws` are all that were made, undone or not."""

    def __init__(self, commits, is_gm):
        undos = [event for each in commits for event in each["closed"]["events"] if event["type"] == "Undone"]
        self.undone = {each["seq"] for each in undos}
        self.noticed_undos = sum(is_gm or each["noticed"] for each in undos)
        self.table = _played([each for each in commits if each["seq"] not in self.undone], is_gm)
        self.throws, undone_by_then = [], set()
        for commit in commits:
            if (first := commit["closed"]["events"][0])["type"] == "Undone":
                undone_by_then.add(first["seq"])
            table = self.table
            if any(seq <= commit["seq"] for seq in self.undone - undone_by_then):
                so_far = [each for each in commits[: commit["seq"]] if each["seq"] not in undone_by_then]
                table = _played(so_far, is_gm)
            self.throws += [each for each in table.throws if each.commit is commit]

    def dice(self):
        """By their sides: the faces that the server rolled, and how many were typed."""
        rolled, typed = defaultdict(Counter), Counter()
        for throw in self.table.throws:
            if throw.commit["closed"].get("typed"):
                typed[throw.roll["sides"]] += len(throw.roll["faces"])
            else:
                rolled[throw.roll["sides"]].update(throw.roll["faces"])
        return {sides: (rolled[sides], typed[sides]) for sides in sorted({*rolled, *typed}, reverse=True)}

    def dice_by_player(self):
        """By name, every die as its sides, its face, and whether it was typed, undone or neither."""
        dice = defaultdict(list)
        for throw in self.throws:
            commit, sides = throw.commit, throw.roll["sides"]
            fate = (
                "typed" if commit["closed"].get("typed") else "undone" if commit["seq"] in self.undone else ""
            )
            if sides > 1:
                dice[throw.player] += [(sides, face, fate) for face in throw.roll["faces"]]
        return dice


def _played(commits, is_gm):
    table = Table(is_gm)
    for commit in commits:
        table.follow(commit)
    return table


def successes(pool):
    return sum(face >= pool["success"] for face in pool["faces"])


def rarity(attempts):
    """The exact chance that fair dice score so low in all, and so high."""
    total, chances = 0, {0: 1.0}
    for throw in attempts:
        outcome, outcomes = _outcomes(throw)
        scores, spread, worse = {}, Counter(), Fraction()
        for each, chance in sorted(outcomes.items()):
            scores[each] = int(20 * (worse + chance / 2))
            spread[scores[each]] += float(chance)
            worse += chance
        total, chances = total + scores[outcome], _sum_of(chances, spread)
    at_most = sum(chance for score, chance in chances.items() if score <= total)
    return at_most, 1 - at_most + chances[total]


def _outcomes(throw):
    """How well the dice fell, and the chance of each way that they could have. More is better."""
    roll = throw.roll

    def worth(face):
        return int(face >= roll["success"]) if "success" in roll else -face if roll.get("under") else face

    dice = [(1, face) for face in roll["faces"]] + [
        (-1, face) for face in (throw.against or {}).get("faces", ())
    ]
    outcomes = {0: Fraction(1)}
    for sign, _ in dice:
        ways = Counter(sign * worth(face) for face in range(1, roll["sides"] + 1))
        outcomes = _sum_of(outcomes, {each: Fraction(count, roll["sides"]) for each, count in ways.items()})
    return sum(sign * worth(face) for sign, face in dice), outcomes


def _sum_of(one, other):
    both = defaultdict(int)
    for first, this in one.items():
        for second, that in other.items():
            both[first + second] += this * that
    return both
