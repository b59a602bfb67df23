"""Two fights on a real server that differ only in their secrets, and all that an outsider can get of each.

The open part of both follows from one seed, and is played in step with the same typed dice. Each draws its
own secrets. The hidden keep out of the way, since walking into one is meant to give him away.
"""

from itertools import count
from random import Random

from overbear_domain.fight.model.colours import COLOURS
from overbear_domain.rulesets.registry import rule_set
from tests.support.fight import playing_on
from tests.support.pictures import noise, saved, upload
from tests.support.random_play import random_extras, random_sheet, random_terrain
from tests.support.raw_client import HostedFight
from tests.support.twin_routes import CAST, FOES, PARTY, SPIES, Routes

PLACES = {
    "hex": {
        "c0": "0909",
        "c1": "0910",
        "c2": "1009",
        "c3": "1010",
        "mask": "1310",
        "s0": "0120",
        "s1": "0320",
        "s2": "0520",
        "s3": "0720",
    },
    "shove": {**dict.fromkeys(CAST, "C3"), "mask": "A1", **dict.fromkeys(SPIES, "E7")},
}
BARE_GROUND = {"hex": ("1505",), "shove": ("A4",)}
HAZARDS = {
    "hex": [{"hexes": ["0908", "0911", "0809"], "kind": "fire"}, {"hexes": ["1110"], "kind": "door"}],
    "shove": [{"zones": ["C4", "B3"], "kind": "fire"}],
}
"""In the open, round the cast."""
CLOSED_FIGURES = (
    *("ac", "thac0", "dex", "magic", "vigor", "athletics", "melee", "endurance", "evasion"),
    *("saves", "morale", "bare_head", "bloodless", "weapons", "powers"),
)


class Twin(Routes):
    """One of the two. Ann (p1) and a spectator look on; Bob (p2) and Cy (p3) share in some secrets."""

    def __init__(self, fight: HostedFight, rules: str, secrets: str, whispers: str) -> None:
        self.fight, self.rules = fight, rules
        self.secretly, self.privately = Random(secrets), Random(whispers)
        self.gm = fight.join("gm")
        self.clients = {"gm": self.gm, "spectator": fight.join("spectator")}
        for seat, name in (("p1", "Ann"), ("p2", "Bob"), ("p3", "Cy")):
            self.clients[seat] = fight.join("player", name=name)
        self.commentator = fight.join(self.gm.must("links", commentator=True)["tokens"]["commentator"])
        self.cult = self.word()
        self.mask = ""
        self.secret_pictures = []

    @property
    def seq(self):
        self.gm.must("view")
        return self.gm.seq

    def attempt(self, command, seat="gm", rolls=None):
        """Under the same id in both fights, since a player's is public."""
        return self.clients[seat].ask("command", id=f"command-{self.seq}", command=command, rolls=rolls)

    def do(self, verb, by="gm", rolls=None, **fields):
        answer = self.attempt({"do": verb, **fields}, by, rolls)
        assert answer["type"] == "ok", answer

    def reconnect(self):
        """Publishing closes every connection but the GM's."""
        for who in [*self.clients][1:]:
            self.clients[who] = self.fight.join(self.clients[who].joined["token"])

    def placed(self, sheet):
        at = PLACES.get(self.rules, {}).get(sheet["id"])
        return sheet | ({"at": at} if at else {})

    # The secrets

    def word(self):
        return "".join(self.secretly.choices("ghjkmnpqrstvwxyz", k=self.secretly.randint(4, 9)))

    def picture(self):
        """Comparing blanks out every id, so the routes are searched for those that are noted here."""
        content = saved(noise(self.secretly.randint(4, 30), self.word()))
        self.secret_pictures.append(id := upload(self.fight, content)["image"])
        return id

    def _sheet(self, id, **fields):
        extras = random_extras(self.rules, self.secretly) | {"note": self.word()}
        return random_sheet(self.rules, self.secretly, id, name=self.word(), **extras, **fields)

    def set_up(self, cast):
        """The cast comes unhidden and in disguise, and only in the end is made what the players meet."""
        secretly = self.secretly
        disguised = [self._sheet(id, side=self.word(), open=True) for id in CAST]
        disguised[0]["side"] = "party"  # In `shove` the first side has its own edge.
        if self.rules == "hex":
            disguised = [
                sheet | {"at": f"0{n + 1}0{secretly.randint(1, 5)}"} for n, sheet in enumerate(disguised)
            ]
        self.do("add", combatants=disguised)
        mask = self.placed(self._sheet("mask", side=self.cult, hidden=True)) | {"id": None}
        self.do("add", combatants=[mask])
        *_, self.mask = self.gm.view["combatants"]
        spies = [self.placed(self._sheet(id, side=self.cult)) for id in SPIES]
        self.do("add", combatants=spies)
        self.do("map", image=self.picture())
        self.do("edit", actor="c1", set={"image": self.picture()})
        self.do("edit", actor=SPIES[0], set={"image": self.picture()})
        for _ in range(6):
            self._tinker()
        self.do("map", remove=True)
        for id in SPIES:
            self.do("edit", actor=id, set={"hidden": True, "hp": 50, "side": self.cult})
            if id != SPIES[0] and secretly.random() < 0.4:
                self.do("remove", actor=id)
        for sheet in cast:
            hp = secretly.randint(400, 900) if sheet["id"] in FOES else 400
            figures = {name: value for name, value in self.placed(sheet).items() if name != "id"}
            undisguised = dict.fromkeys(rule_set(self.rules).extras) | {"morale": None, "note": self.word()}
            undisguised["image"] = None
            figures = undisguised | ({"damage": "1d6"} if "ac" in figures else {}) | figures
            self.do("edit", actor=sheet["id"], set=figures | {"hp": hp, "max_hp": hp, "open": False})
        self.do("configure", name="At the ford", open_sheets=False, player_dice=True)

    def _tinker(self):
        secretly, word = self.secretly, self.word()
        actor = secretly.choice([*CAST, *SPIES])
        lasting = [
            {"do": "configure", "name": word, "open_sheets": True, "player_dice": secretly.random() < 0.5},
            {"do": "edit", "actor": actor, "set": {"name": word}},
            {"do": "assign", "actor": actor, "seat": "gm"},
            {"do": "offer", "actor": actor, "offered": False},
            {"do": "rule", "text": word},
            {"do": "say", "text": word},
            {"do": "roll", "dice": "1d20"},
        ]
        undone = [
            {"do": "damage", "actor": actor, "amount": 40},
            {"do": "effect", "actor": actor, "name": word, "hit": 1},
            {"do": "copy", "actor": actor},
            {"do": "remove", "actor": actor},
            *[{"do": "walls", "add": ["1505"]}] * (self.rules == "hex"),
            *[random_terrain(self.rules, secretly, [place]) for place in BARE_GROUND.get(self.rules, ())],
        ]
        command = secretly.choice(lasting + undone)
        rolls = [secretly.randint(1, 20)] if command["do"] == "roll" else None
        assert self.attempt(command, rolls=rolls)["type"] == "ok", command
        if command in undone:
            self.do("undo")

    def keep_a_secret(self):
        self.secretly.choice([self.whisper, self._roll, self._meddle, self._meddle, self.move_unseen])()

    def whisper(self):
        """Or, once the sides have their chats, talk in that of the foes."""
        if "side_links" in self.gm.view and self.privately.random() < 0.5:
            return self.talk_to_the_foes()
        speaker, listener = self.privately.sample(["gm", "p2", "p3"], 2)
        return self.do("say", speaker, text="psst " * self.privately.randint(1, 9), to=listener)

    def talk_to_the_foes(self):
        speaker = self.privately.choice(["gm", "p2", "p3"])
        self.do("say", speaker, text="flank " * self.privately.randint(1, 9), side="foes")

    def comment(self):
        self.commentator.do("say", text=self.word())

    def colour_the_hidden(self):
        self.do("colours", colours={self.cult: self.secretly.choice(COLOURS)})

    def _roll(self):
        seat, sides = self.secretly.choice(["gm", "p2"]), self.secretly.randint(2, 100)
        self.do("roll", seat, [self.secretly.randint(1, sides)], dice=f"1d{sides}", secret=True)

    def _meddle(self):
        secretly, id = self.secretly, self.secretly.choice(SPIES[1:])
        if id not in self.gm.view["combatants"]:
            if any(each["id"] == id for each in self.gm.view["removed"]) and secretly.random() < 0.5:
                self.do("bring_back", actor=id)
            else:
                self.do("add", combatants=[self.placed(self._sheet(id, side=self.cult, hidden=True))])
            return
        command = secretly.choice(
            [
                {"do": "edit", "set": {"name": self.word(), "open": True}},
                {"do": "damage", "amount": secretly.randint(1, 60)},
                {"do": "effect", "name": self.word(), "hit": 2, "rounds": 1},
                {"do": "assign", "seat": secretly.choice(["p2", "p3", "gm"])},
                {"do": "offer"},
                {"do": "remove"},
                {"do": "edit", "set": {"image": secretly.choice(self.secret_pictures)}},
                {"do": "edit", "set": {"morale": secretly.randint(2, 20)}},
                *[{"do": "save", "rolls": [secretly.randint(1, 20)]}] * (self.rules != "shove"),
            ]
        )
        self.do(command.pop("do"), actor=id, **command)
        if "morale" in command.get("set", ()):
            self.do("morale", actor=id, rolls=[secretly.randint(1, 10), secretly.randint(1, 10)])

    def move_unseen(self):
        """In their turn, one of the hidden does something that touches nobody in view, and takes it back."""
        view = self.gm.view
        if not (able := [id for id in SPIES[1:] if id in view["choices"]]):
            return self._meddle()
        actor = self.secretly.choice(able)
        seat = view["combatants"][actor]["seat"] or "gm"
        offered = [move["command"] for move in self.legal_moves(actor, seat)]
        harmless = [each for each in offered if each["do"] in ("move", "support", "end_turn")]
        harmless.append({"do": "surrender", "actor": actor})
        assert self.attempt(self.secretly.choice(harmless), seat)["type"] == "ok"
        return self.do("undo")

    def change_a_closed_sheet(self):
        sheet = self._sheet("c1")
        figures = {name: sheet[name] for name in CLOSED_FIGURES if name in sheet}
        self.do("edit", actor="c1", set=figures)

    def legal_moves(self, actor, seat):
        moves = self.clients[seat].must("moves", actor=actor)["moves"]
        return playing_on(moves)


class Twins:
    """The two in step. Each method leaves them with the same number of commits, which is no secret."""

    def __init__(self, one: Twin, other: Twin, seed: int) -> None:
        self.both, self.random = (one, other), Random(f"{one.rules} {seed}")
        self.first = one

    def do(self, verb, **fields):
        for twin in self.both:
            twin.do(verb, **fields)

    def in_secret(self, act):
        for twin in self.both:
            act(twin)
        longest = max(twin.seq for twin in self.both)
        for twin in self.both:
            while twin.seq < longest:
                twin.whisper()

    def compare(self, routes):
        one, other = map(routes, self.both)
        assert one.keys() == other.keys()
        for route in one:
            if one[route] != other[route]:
                at = next(n for n in count() if one[route][n : n + 1] != other[route][n : n + 1])
                excerpts = "\n".join(each[route][max(at - 200, 0) : at + 200] for each in (one, other))
                raise AssertionError(f"{route} tells the fights apart:\n{excerpts}")

    def set_up(self):
        sides = dict.fromkeys(PARTY, "party") | dict.fromkeys(FOES, "foes")
        cast = [random_sheet(self.first.rules, self.random, id, side=sides[id]) for id in CAST]
        cast = [sheet | random_extras(self.first.rules, self.random) for sheet in cast]
        self.in_secret(lambda twin: twin.set_up(cast))
        for patch in HAZARDS.get(self.first.rules, ()):
            self.do("terrain", **patch)

    def open(self):
        """In each of the four ways, of which the first opens the table."""
        order = self.random.sample(["party", "foes", None], 3)
        ways = [
            lambda twin: twin.do("offer", side="party"),
            lambda twin: twin.do("assign", side="party", seat="p1"),
            lambda twin: twin.do("start", order=[side or twin.cult for side in order]),
        ]
        if self.random.random() < 0.25:
            self.do("invite")
        for way in self.random.sample(ways, 3):
            for twin in self.both:
                way(twin)

    def open_the_sheets(self):
        """And makes the cast few enough hit points that bots can finish their fight."""
        for id in CAST:
            self.do("edit", actor=id, set={"hp": 14, "max_hp": 14})
        self.do("configure", open_sheets=True)

    def link_sides(self):
        """Ann plays for the party, and Bob and Cy for the foes."""
        self.do("link_sides", sides=["party", "foes"])
        for seat in ("p2", "p3"):
            self.do("put_on_side", seat=seat, side="foes")

    def take_a_turn(self):
        view, random = self.first.gm.view, self.random
        if view["turn"] == self.first.cult:
            self.in_secret(Twin.move_unseen)
            self._roll_for({"do": "end_turn"}, "gm")
        elif random.random() < 0.25:
            self._use_a_tool()
        else:
            actor = random.choice(sorted(view["choices"]))
            seat = "p1" if actor in PARTY else "gm"
            moves = [move["command"] for move in self.first.legal_moves(actor, seat)]
            moves = [command for command in moves if self._keeps_clear(command)]
            verb = random.choice(sorted({command["do"] for command in moves}))
            self._roll_for(random.choice([command for command in moves if command["do"] == verb]), seat)

    def _keeps_clear(self, command):
        place, is_hex = command.get("to", ""), self.first.rules == "hex"
        is_near = not place or (
            place[2:] <= "14" and place != "1310" if is_hex else place not in ("E7", "A1")
        )
        return is_near and command.get("target", "c0") in CAST

    def _roll_for(self, command, seat):
        rolls = []
        while True:
            one, other = (twin.attempt(command, seat, rolls) for twin in self.both)
            assert one == other, command
            if one.get("code") != "needs_roll":
                assert one["type"] == "ok", one
                return
            rolls.append(self.random.randint(1, one["sides"]))

    def _use_a_tool(self):
        actor, random = self.random.choice(CAST), self.random
        self.do("damage", actor=actor, amount=random.randint(1, 9))
        match random.randrange(4):
            case 0:
                self.do("undo")
            case 1:
                self.do("heal", actor=actor, amount=50)
            case 2 if not self.first.gm.view["settings"]["open_sheets"]:
                self.in_secret(lambda twin: twin.do("effect", actor="c3", name=twin.word()))
            case 3:
                self.in_secret(lambda twin: twin.do("edit", actor="c0", set={"note": twin.word()}))

    def unmask(self):
        """One who was added hidden, under another name in each fight, is renamed and revealed."""
        beggar = {"name": "Old beggar", "side": "beggars", "hp": 30, "max_hp": 30, "open": False}
        for change in (beggar, {"hidden": False}):
            for twin in self.both:
                twin.do("edit", actor=twin.mask, set=change)
