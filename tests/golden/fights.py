"""The fights that a release records: short, and between them with every command and event in them."""

from random import Random
from typing import get_args

from overbear_domain.analysis.bots import bot_command
from overbear_domain.dice.chain import digest
from overbear_domain.fight.decide.creation import fork_command
from overbear_domain.fight.model.commands import CommonCommand, Create
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.corrections import CORRECTIONS
from overbear_domain.fight.model.events import COMMON_EVENTS, EnrolmentEvent
from overbear_domain.log.envelope import CommandEnvelope, Stamp
from overbear_domain.log.witnessing import Witness, pledge_of
from overbear_domain.rulesets.brawl.options import ARMOUR
from overbear_domain.rulesets.registry import RULE_SETS
from tests.support import whole_fight
from tests.support.fight import FightDriver, as_json, playing_on
from tests.support.random_play import PLACES, SMALL_BOARDS, random_sheet

HOUSE_RULES = {
    "hex": """
        columns = 6
        rows = 6
        walls = ["0303", "0402"]
        action_points = 4
        attack_cost = 1
        one_misses = false
        twenty_hits = true
        critical = 3
        retry_first_miss = true
        dead_at = -3
        weight = [{percent = 10, modifier = -3}, {percent = 90, modifier = 1}, {percent = 200, modifier = 5}]
        dexterity = [{score = 1, ac = 2}, {score = 9, ac = 0}, {score = 13, ac = -2}]
    """,
    "brawl": {
        "row_counts_ov": True,
        "held_dv": "minus_four",
        "dead_at": -5,
        "blows": [
            {"roll": 0, "punch": "slap", "knock_out": 5, "wrestle": "trip"},
            {"roll": 12, "punch": "cuff", "knock_out": 40, "wrestle": "half nelson", "hold": True},
        ],
        "strength": [{"score": 1, "hit": -1, "damage": 0}, {"score": 12, "hit": 2, "damage": 1}],
        "armour": [{"armour": row.armour, "modifier": -1} for row in ARMOUR],
        "size_limits": [{"steps": -3, "limit": 5}, {"steps": 0, "limit": 3}],
    },
    "shove": {
        "lanes": 2,
        "ranks": 3,
        "die": 8,
        "success": 4,
        "shield_wall": 1,
        "helpers": 2,
        "prone_dice": 1,
        "off_balance_dice": 2,
        "move_cost": 2,
        "break_cost": 2,
        "reach_cost": 2,
        "split_cost": 2,
        "damage_cost": 2,
        "condition_cost": 2,
        "opening_cost": 1,
    },
}
NEVER_HAPPENS = {"shove": {"TurnsLost"}}
"""The common commands and events that a rule set has no use for."""

WORDS = {"reason", "stage", "effect", "condition", "conditions", "rule"}
"""The fields whose every value is worth a commit of its own."""


def traits(data, path=""):
    """What sets a piece of plain data apart: its kinds, the fields that it has, its flags and its words."""
    if isinstance(data, list):
        return {trait for each in data for trait in traits(each, path)}
    if isinstance(data, dict):
        path = data.get("type") or data.get("do") or path
        return {path}.union(*(traits(value, f"{path}.{key}") for key, value in data.items()))
    is_telling = data is None or isinstance(data, bool) or path.rpartition(".")[2] in WORDS
    return {f"{path}={data}" if is_telling else path}


def traits_of(step):
    closed = step.commit.closed
    return traits(as_json([closed.command, *closed.events]))


class GoldenFight(FightDriver):
    """`met` gathers the traits of every commit, and may be shared with other fights."""

    def __init__(self, create, secret, met, seed):
        self._create, self.met = create, met
        self.random = Random(f"{create['fight']} {seed}")
        super().__init__(create["rules"], secret=secret)

    def send(self, command, rolls=(), seat="gm", id=None, seen=None, turn=None):
        seq = self.timeline.seq + 1
        command = command if seq > 1 else self._create
        outcome = super().send(command, rolls, seat, id or f"id-{seq}", seen, turn)
        if isinstance(outcome, Step):
            self.met |= traits_of(outcome)
        return outcome

    def muster(self, **start):
        """Ana and Bo play the party. Of the GM's, one is hidden and one shows his sheet."""
        rules = self.fight.rules.name
        extras = [{}, {"open": True}, {}, {}, {}, {"hidden": True}]
        sheets = [
            random_sheet(rules, self.random, f"c{number}", side=("party", "foes")[number % 2], hp=24, **extra)
            for number, extra in enumerate(extras)
        ]
        self.do("add", combatants=sheets)
        self.seat("Ana", "c0", "c2")
        self.seat("Bö 🎲", "c4")
        self.do("configure", open_sheets=False)
        self.do("start", rolls=None, **start)

    def use_pictures(self):
        """The log holds only their ids."""
        self.do("map", image=digest("a cave"))
        self.do("map", x=-0.5, y=-0.75, width=12, height=8.25)
        if self.fight.rules.name == "hex":
            self.do("map", board={"columns": 1, "rows": 9, "walls": ["0101"], "doors": {"0109": True}})
            self.do("undo")
        self.do("edit", seat="p1", actor="c0", set={"image": digest("a face")})
        self.do("edit", actor="c1", set={"image": digest("another face"), "morale": 12})

    def use_every_common_command(self):
        self.do("seat", seat="server")
        self.do("offer", side="party")
        self.send({"do": "assign", "actor": "c4", "seat": None})
        self.do("claim", seat="p3", actor="c4")
        self.do("stand_in", seat="p3", actor="c4")
        self.do("stand_in", actor="c4", bot=False)
        self.do("give_back", seat="p3", actor="c4")
        self.do("claim", seat="p3", actor="c4")
        self.do("offer", actor="c4", free=True)
        self.do("offer", actor="c4", offered=False)
        self.send({"do": "unseat", "seat": "p3"})
        self.send({"do": "assign", "actor": "c4", "seat": "p2"})
        self.come_and_go()
        self.send({"do": "note_device", "seat": "p1", "device": digest("a laptop")[:32]}, None, "server")
        for link in ("gm", "player", "spectator", "referee", "p1"):
            self.do("reissue", link=link)
        self.do("say", seat="p2", text='Go on, "Ana"! \\ </script> \u2028 \x7f\t é 🎲')
        self.do("say", seat="p1", text="For the GM alone.", to="gm")
        self.do("say", seat="p2", text="For Ana alone.", to="p1")
        self.do("say", text="For Bo alone.", to="p2")
        self.do("link_sides", sides=["party", "foes"])
        self.send({"do": "put_on_side", "seat": "p2"})
        self.send({"do": "join_side", "seat": "p2", "side": "foes"}, None, "server")
        self.do("say", seat="p2", text="For the foes alone.", side="foes")
        self.send({"do": "put_on_side", "seat": "p2", "side": "party"})
        self.do("link_sides", sides=[])
        self.do("say", seat="commentator", text="For the spectators alone.")
        self.do("colours", colours={"foes": "pink"})
        self.do("rule", text="The floor is slippery.")
        self.do("roll", seat="p2", dice="2d6+1")
        self.do("roll", seat="p1", dice="1d100", secret=True)
        self.do("roll", rolls=None, dice="3d20-2", secret=True)
        self.do("configure", name="Every command")
        self.use_pictures()
        self.do("effect", actor="c0", name="Bless", hit=1, damage=2, rounds=2)
        self.do("effect", actor="c1", name="Curse", hit=-1)
        self.do("effect", actor="c2", name="Haste")
        self.do("dispel", actor="c2", name="Haste")
        self.do("damage", actor="c0", amount=5)
        self.do("heal", actor="c0", amount=2)
        self.do("damage", actor="c5", amount=1)
        self.do("undo")
        self.do("undo")
        self.do("copy", actor="c5")
        self.do("copy", actor="c1", count=2)
        for copy in list(self.fight.game.combatants)[6:]:
            self.do("remove", actor=copy)
        self.do("remove", actor="c2")
        self.do("bring_back", actor="c2")
        self.do("reorder", order=["foes", "party"])
        self.do("end_turn", rolls=None)
        self.recover_from_a_loss()
        self.send({"do": "assign", "side": "foes", "seat": "bot"})
        self.let_bots_play(8)
        self.do("stop_bots", seat="server")
        self.send({"do": "assign", "side": "foes", "seat": "gm"})
        self.do("show_chances")

    def come_and_go(self):
        """Ana comes back on another device, and a stranger who says that he is Bo is thrown out."""
        for name, wanted, agreed in (("Ana's phone", "p1", True), ("Stranger", "p2", False)):
            self.do("seat", seat="server", name=name, device=digest(name)[:32])
            newcomer = f"p{self.fight.membership.seated}"
            self.send({"do": "ask_seat", "seat": wanted}, seat=newcomer)
            self.send({"do": "return_seat", "seat": newcomer, "agreed": agreed})
        self.do("say", seat=newcomer, text="Buy gold!")
        self.do("expel", seats=[newcomer])

    def recover_from_a_loss(self):
        """A restore carries over what the lost commits had revoked: a seat, and two links."""
        self.do("seat", seat="server", name="Gatecrasher")
        revoked = {"unseat": [f"p{self.fight.membership.seated}"], "generations": {"gm": 70, "p2": 71}}
        self.do("rechain", seat="server", reason="restore", next_generation=10**12, **revoked)
        self.do("reissue", link="spectator")

    def type_dice(self):
        self.do("roll", rolls=[4], dice="1d6", secret=True)
        self.do("configure", player_dice=True)
        self.do("roll", seat="p1", rolls=[17], dice="1d20")

    def roll_before_witnesses(self):
        """Ana answers twice, and Bo is asleep the second time."""
        ana, bo = self.seat("Ana"), self.seat("Bo")
        for roller, asleep in (("gm", None), (ana, bo)):
            secrets = {seat: digest(f"{seat} for {roller}")[:32] for seat in (ana, bo, "gm")}
            self.witnesses = tuple(
                Witness(seat, pledge_of(secret), None if seat == asleep else secret)
                for seat, secret in secrets.items()
            )
            self.do("roll", seat=roller, rolls=None, dice="2d6")
        self.witnesses = ()

    def let_bots_play(self, moves):
        for _ in range(moves):
            if command := bot_command(self.fight):
                self.send(command, seat="bot", id=self.fight.hash, seen=self.fight.seq)

    def explore(self, commits, typed=0.0):
        """Plays whichever command shows most that is new, or else any legal move.

        The share `typed` of the commands that roll are undone, and made again with typed dice.
        """
        for _ in range(commits):
            moves = self._moves()
            tried = [(self._novelty(*order), order) for order in [*moves, *self._meddling()]]
            novelty, (command, seat) = max(tried, key=lambda each: each[0])
            if novelty <= 0:
                legal = [order for novelty, order in tried[: len(moves)] if novelty == 0]
                command, seat = self._any_of(legal) if legal else self._revival()
            step = self.send(command, None, seat)
            if self.random.random() < typed and isinstance(step, Step) and step.commit.closed.dice:
                self.do("undo")
                self.send(command, [face for _, face, _ in step.commit.closed.dice])

    def _moves(self):
        orders = []
        for actor in self.view()["choices"]:
            seat = self.fight.membership.owners.get(actor, "gm")
            for move in playing_on(self.moves(actor, seat)):
                orders.append((move["command"], seat))
                if move.get("allies"):
                    orders.append((move["command"] | {"with": move["allies"]}, seat))
        self.random.shuffle(orders)
        return orders

    def _any_of(self, orders):
        verbs = sorted({command["do"] for command, _ in orders})
        weights = [1 if verb in ("end_turn", "support", "release", "move") else 6 for verb in verbs]
        (verb,) = self.random.choices(verbs, weights)
        return next(order for order in orders if order[0]["do"] == verb)

    def _revival(self):
        fallen = [each for each in self.fight.game.combatants.values() if each.down]
        command = {"do": "heal", "actor": fallen[0].id, "amount": 99} if fallen else {"do": "end_turn"}
        return command, "gm"

    def _meddling(self):
        """The GM's hand, where it meets the rule set's own state."""
        rules, combatants = self.fight.rules, self.fight.game.combatants
        commands = [{"do": "walls", "add": [self.random.choice(PLACES)], "remove": ["0303"]}]
        for actor in combatants:
            target = self.random.choice(list(combatants))
            edits = [{"at": self.random.choice(PLACES)}, *({"conditions": [c]} for c in rules.conditions)]
            commands += [
                *({"do": "edit", "actor": actor, "set": edit} for edit in edits),
                {"do": "support", "actor": actor, "target": target},
                {"do": "remove", "actor": actor},
                {"do": "heal", "actor": actor, "amount": 99},
                {"do": "damage", "actor": actor, "amount": 40},
                {"do": "shove", "actor": actor, "target": target, "allow": True, "impact": 6},
                {"do": "strike", "actor": actor, "target": target, "impact": 2},
            ]
        return [(command, "gm") for command in commands]

    def _novelty(self, command, seat):
        """-1 for a command that is refused. The id is the one that `send` would give, so the dice are too."""
        seq = self.timeline.seq + 1
        stamp = Stamp(0, digest(f"salt {seq}")[:32])
        step = self.timeline.propose(CommandEnvelope(seat, f"id-{seq}", command), stamp, self.dice_secret)
        return len(traits_of(step) - self.met) if isinstance(step, Step) else -1

    def stall(self):
        """Fells everyone, which stops the turns, and takes that back."""
        standing = [each.id for each in self.fight.game.combatants.values() if not each.down]
        for id in standing:
            self.do("damage", rolls=None, actor=id, amount=99)
        self.attempt("end_turn", rolls=None)
        for _ in standing:
            self.do("undo")

    def busiest_moment(self):
        """The one whose position has most in it: piles, pending decisions, effects."""
        moments = (step.after for step in self.timeline.steps())
        return max(moments, key=lambda fight: len(traits(as_json(fork_command(fight, "fork")["position"]))))


def kinds_of(rules):
    """The tag of every command and event that a fight under these rules can hold."""
    rule_set = RULE_SETS[rules]
    commands = [Create, *get_args(CommonCommand | rule_set.commands)]
    events = COMMON_EVENTS - set(get_args(EnrolmentEvent))  # Those are in the golden campaigns.
    tags = {kind.__struct_config__.tag for kind in [*commands, *events, *get_args(rule_set.events)]}
    return tags - NEVER_HAPPENS.get(rules, set())


def golden_fights(rules, id_of, secret):
    """By name. `tour` is finished, `house`, `armed` and `bots` go on, and `fork` is open to everyone."""
    for seed in range(20):
        met = set()
        fights = _play(rules, id_of, secret, met, seed)
        if not (missing := kinds_of(rules) - met):
            return fights
    raise LookupError(f"No fight of {rules} came to {sorted(missing)}. Add the way there to `GoldenFight`.")


def _play(rules, id_of, secret, met, seed):
    def create(name, /, **fields):
        return {
            "do": "create",
            "fight": id_of(f"{rules}-{name}"),
            "rules": rules,
            "corrections": CORRECTIONS,
            **fields,
        }

    tour = GoldenFight(create("tour", options=SMALL_BOARDS.get(rules)), secret, met, seed)
    tour.muster()
    tour.use_every_common_command()
    tour.explore(110)
    tour.attempt("ask_undo", seat="p1")
    tour.stall()
    tour.do("finish")
    tour.do("say", seat="p1", text="Well fought.")
    tour.do("roll", seat="p1", dice="1d6")

    creation = create("house", name="House rules", options=HOUSE_RULES[rules], prepared=True)
    house = GoldenFight(creation, secret, met, seed)
    house.do("roll", rolls=None, dice="1d6").do("invite")
    house.muster(order=["foes", "party"])
    house.do("effect", actor="c0", name="Bless", hit=1)
    house.type_dice()
    house.explore(60, typed=0.2)

    fork = GoldenFight(
        as_json(fork_command(house.busiest_moment(), id_of(f"{rules}-fork"))), secret, met, seed
    )
    fork.explore(15)
    fork.do("finish", result="draw")
    fork.do("publish")

    def begin_armed(_, *sheets, options=None):
        fight = GoldenFight(create("armed", options=options), secret, met, seed)
        sides = list(dict.fromkeys(sheet["side"] for sheet in sheets))
        return fight.do("add", combatants=list(sheets)).do("start", order=sides)

    armed = whole_fight.tour(rules, begin_armed)
    armed.roll_before_witnesses()

    sample = RULE_SETS[rules].samples[0]
    bots = GoldenFight(create("bots", name=sample.name, options=sample.options), secret, met, seed)
    bots.do("add", combatants=list(sample.combatants))
    for side in bots.fight.game.manned_sides():
        bots.send({"do": "assign", "side": side, "seat": "bot"})
    bots.do("start", rolls=None)
    bots.let_bots_play(60)
    bots.explore(10)

    fights = {"tour": tour, "house": house, "fork": fork, "armed": armed, "bots": bots}
    return {f"{rules}-{name}": fight for name, fight in fights.items()}
