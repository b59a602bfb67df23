"""A random walk through a fight in real pages, which looks for a commit that nobody meant.

A GM at a desk and a player on a phone read a control and press it, clumsily, while the network and the
other people get in the way. Each page keeps a clock that the walk moves, so it has a person's pace and never
sleeps. At the end the stored log is held against what they read. The seed fixes the walk's choices, but not
the server's dice, so a failure prints the steps that led to it.
"""

import asyncio
import json
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Any

from playwright.async_api import Page

from overbear_clients import Link, Refused, Table, create, download, join
from tests.support.browser import Chromium
from tests.support.pages import TablePage
from tests.support.programs import PATIENCE_SECONDS
from tests.support.relay import Relay
from tests.support.serving import Server

_NAMES = {"party": ("Ana", "Bo", "Cy"), "foes": ("Dray", "Edda")}
_SHEETS = {
    "hex": [{"weight": 160, "at": at, "attacks": 2} for at in ("0404", "0405", "0303", "0504", "0505")],
    "brawl": [{"attacks": attacks} for attacks in (2, 1, 1, 1, 2)],
    "shove": [{"at": "C3", "vigor": 2, "melee": 4}] * 5,
}
_ARMS = {
    "weapons": [{"name": "javelin", "damage": "1d4", "reach": 1, "range": [2, 4, 6]}],
    "powers": [{"name": "Spark", "range": 5, "radius": 1, "damage": "1d3", "save": "spell"}],
}
_PHONE: dict[str, Any] = {"phone": True, "viewport": {"width": 360, "height": 640}}
_THINKING_MS, _FLINCH_MS = 1500, 150
_OTHERS = "others-"
_WAYS_OUT = ("flee", "surrender")
_BOX = (("x", "width"), ("y", "height"))

_INSTRUMENTS = """{
    window.hurried = true;
    window.now = 1e9;
    performance.now = () => window.now;
    let socket, unanswered, seq = 0;
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (frame) {
        if (this !== socket) {
            [socket, unanswered] = [this, new Set()];
            this.addEventListener("message", ({ data }) => {
                const message = JSON.parse(data);
                if (this === socket) unanswered.delete(message.id);
                if (message.type !== "witness") seq = Math.max(seq, message.seq ?? 0);
            });
        }
        const { type, id } = JSON.parse(frame);
        if (type !== "witness") unanswered.add(id);
        send.call(this, frame);
    };
    window.calm = async (head) => {
        for (let calm = 0; calm < 3; ) {
            await new Promise((resolve) => setTimeout(resolve, 1));
            const live = socket?.readyState === WebSocket.OPEN && document.querySelector(".turn");
            calm = live && unanswered.size === 0 && seq >= head ? calm + 1 : 0;
        }
    };
}"""
# Looks at one of the controls, as weighted, and tells what it says and where it is.
_READ = """([weights, draw]) => {
    const usable = (each) => each.checkVisibility() && each.ariaDisabled !== "true";
    const found = Object.entries(weights).flatMap(([selector, weight]) => {
        const controls = [...document.querySelectorAll(selector)].filter(usable);
        return controls.map((control) => [control, weight / controls.length]);
    });
    let left = draw * found.reduce((sum, [, weight]) => sum + weight, 0);
    const [control] = found.find(([, weight]) => (left -= weight) < 0) ?? [];
    if (!control) return null;
    control.scrollIntoView({ block: "center" });
    dispatchEvent(new WheelEvent("wheel"));
    window.read = control;
    const { x, y, width, height } = control.getBoundingClientRect();
    const caption = control.querySelector("small")?.textContent ?? "";
    return {
        x: x + width / 2,
        y: y + height / 2,
        who: caption.replace(/: $/, ""),
        does: control.ariaLabel ?? control.textContent.replace(caption, ""),
        commits: control.matches(".main-action, #next-side"),
    };
}"""
_COMMITTING = {".main-action": 8, ".end-turn": 2, "#next-side": 1, ".turn:has(#next-side) #undo": 1}
_ANY = {
    **_COMMITTING,
    ".verbs button": 3,
    ".aims button": 2,
    ".options button": 2,
    ".action-panel label.check": 1,
    ".action-panel .stack > button:not(.gm-tools *)": 2,  # Not Bot stands in: nobody presses a bot's moves.
    ".gm-tools > summary": 0.5,
    "div.tool-grid > :is(:nth-child(2), :nth-child(3))": 1,  # Hide, and Open sheet.
    ".combatant": 1,
}
_WORDS = {
    "join_pile": "Pile on",
    "release": "Let go",
    "end_turn": "(?i)end turn|Hold on",
    "swipe": "Swipe|Let them roll",
    "move": "Move to|Disengage",
    "spend": "Push|Force|Break|Split|Deal|Knock|Put|Displace",
}


@dataclass
class Person:
    table: TablePage
    seat: str
    on_phone: bool

    @property
    def page(self) -> Page:
        return self.table.page


@dataclass(frozen=True)
class Reading:
    """What a control said, to whom, and at which commit."""

    seat: str
    seq: int
    does: str
    who: str = ""
    x: float = 0
    y: float = 0
    commits: bool = False


@dataclass
class Step:
    name: str
    after: int
    """The last commit before it."""
    pressed: list[Reading] = field(default_factory=list)
    must_commit: bool = False


class Walk:
    def __init__(self, random: Random, relay: Relay, others: Table, people: list[Person]) -> None:
        self._random, self._relay, self._others = random, relay, others
        self._people = people
        self._ids = count()
        self.steps: list[Step] = []

    async def take(self, steps: int) -> None:
        """Every kind of step comes once before any comes again."""
        kinds = [
            self.tap,
            self.tap,
            self.tap,
            self.double_tap,
            self.double_tap,
            self.overtaken,
            self.overtaken,
        ]
        kinds += [self.hold_enter, self.offline, self.lose_reply, self.reload, self.two_tabs, self.point]
        kinds += [self.type_damage]
        deck: list[Any] = []
        for _ in range(steps):
            deck = deck or self._random.sample(kinds, len(kinds))
            kind = deck.pop()
            await self._settle()
            if self._others.view["status"] == "setup":  # Undo has taken back the start.
                await self._as_others({"do": "start", "order": list(_NAMES)})
                await self._settle()
            self.steps.append(Step(kind.__name__, self._others.seq))
            person = self._next_person()
            if self._random.random() < 0.5:
                await self._browse(person)
            await kind(person)
            await self._finish_dialogs()
        await self._settle()

    async def tap(self, person: Person) -> None:
        if reading := await self._read(person, _ANY):
            self.steps[-1].must_commit = reading.commits
            await self._tap(person, reading)

    async def double_tap(self, person: Person) -> None:
        """The second tap lands on whatever the first has put there."""
        if reading := await self._read(person, _ANY):
            await self._tap(person, reading)
            await self._settle()
            await self._tap(person, reading, after=_FLINCH_MS)

    async def overtaken(self, person: Person) -> None:
        """The fight moves on while his finger is coming down."""
        if reading := await self._read(person, self._random.choice((_COMMITTING, _ANY))):
            await self._pass_time(person, _THINKING_MS)
            await self._let_others_play()
            await self._settle()
            await self._tap(person, reading, after=_FLINCH_MS)

    async def hold_enter(self, person: Person) -> None:
        if await self._read(person, _COMMITTING):
            await person.page.evaluate("window.read.focus()")
            for _ in range(2):
                await self._pass_time(person, _THINKING_MS)
                await person.page.keyboard.down("Enter")
                await self._settle()
            await person.page.keyboard.up("Enter")

    async def offline(self, person: Person) -> None:
        self._relay.blocked = True
        self._relay.cut()
        await person.table.banners.get_by_text("Reconnecting").wait_for()
        if reading := await self._read(person, _COMMITTING):
            for _ in range(self._random.randint(1, 2)):
                await self._tap(person, reading)
            cancel = person.table.banners.get_by_role("button", name="Cancel")
            if self._random.random() < 0.3 and await cancel.count():
                await self._pass_time(person, _THINKING_MS)
                await cancel.click()
                self.steps[-1].pressed.clear()
        for _ in range(self._random.choice((0, 2, 2))):
            await self._as_others({"do": "end_turn"})
        self._relay.blocked = False
        for each in self._people:
            await each.page.evaluate("dispatchEvent(new Event('online'))")

    async def lose_reply(self, person: Person) -> None:
        if reading := await self._read(person, _COMMITTING):
            self._relay.cut_after("down", 0)
            await self._tap(person, reading)
            await self._settle()
            self._relay.cut_after("down", 2**60)

    async def reload(self, person: Person) -> None:
        if reading := await self._read(person, _COMMITTING):
            await self._tap(person, reading)
        await person.page.reload()

    async def two_tabs(self, person: Person) -> None:
        """He presses in another tab, and then in this one, as it was before."""
        page = await person.page.context.new_page()
        await page.goto(person.page.url)
        twin = Person(TablePage(page), person.seat, person.on_phone)
        self._people.append(twin)
        await self._settle()
        here, there = [await self._read(each, _COMMITTING) for each in (person, twin)]
        await self._pass_time(person, _THINKING_MS)
        if there:
            await self._tap(twin, there)
            await self._finish_dialogs()
        self._people.remove(twin)
        await page.close()
        await self._settle()
        if here:
            await self._tap(person, here, after=_FLINCH_MS)

    async def point(self, person: Person) -> None:
        """A double tap on the board makes no move, unless that move was on the large button already."""
        await self._read(person, {".main-action": 1})
        board = person.page.get_by_role("application")
        await board.evaluate("(board) => board.scrollIntoView({ block: 'center' })")
        box = await board.bounding_box()
        assert box
        x, y = (box[at] + box[size] * self._random.uniform(0.25, 0.75) for at, size in _BOX)
        spot = Reading(person.seat, self._others.seq, "the board", x=x, y=y)
        await self._tap(person, spot)
        await self._settle()
        await self._tap(person, spot, after=_FLINCH_MS)

    async def type_damage(self, _: Person) -> None:
        gm, name = self._people[0], self._random.choice([*_NAMES["party"], *_NAMES["foes"]])
        for press in (gm.table.listed(name), gm.page.locator(".gm-tools:not([open]) > summary")):
            await self._pass_time(gm, _THINKING_MS)
            if await press.count():
                await press.click()
            await self._settle()
        await gm.page.get_by_label("Hit points").fill("1")
        await self._read(gm, {".gm-tools [value=damage]": 1})
        self.steps[-1].must_commit = True
        await self._as_others({"do": "end_turn"})
        await self._settle()
        await self._pass_time(gm, _THINKING_MS)
        await gm.page.keyboard.press("Enter")
        await gm.page.get_by_label("Hit points").blur()

    async def _browse(self, person: Person) -> None:
        """Picks a verb and one of its moves, which must send nothing."""
        for controls in (".verbs button:not(.barred)", ".aims button", ".options button"):
            if reading := await self._read(person, {controls: 1}):
                await self._tap(person, reading)
        self.steps[-1].pressed.clear()
        # The fold has the list of places, and the box for typed dice.
        await person.page.locator(".more-moves").evaluate_all(
            "(all) => all.forEach((it) => (it.open = true))"
        )
        choices = person.page.locator(".actions > select, .more-moves > .stack > select")
        if (listed := await choices.locator("option").count()) > 1:
            await choices.select_option(index=self._random.randrange(1, listed))
        await self._settle()

    def _next_person(self) -> Person:
        gm, player = self._people
        view = self._others.view
        can_act = any(view["combatants"][id]["seat"] == player.seat for id in view["choices"])
        return player if self._random.random() < (0.7 if can_act else 0.1) else gm

    async def _read(self, person: Person, weights: dict[str, float]) -> Reading | None:
        found = await person.page.evaluate(_READ, [weights, self._random.random()])
        if found is None:
            return None
        self.steps[-1].pressed.append(reading := Reading(person.seat, self._others.seq, **found))
        return reading

    async def _tap(self, person: Person, at: Reading, after: int = _THINKING_MS) -> None:
        await self._pass_time(person, after)
        await (person.page.touchscreen.tap if person.on_phone else person.page.mouse.click)(at.x, at.y)

    async def _pass_time(self, person: Person, milliseconds: int) -> None:
        await person.page.evaluate(f"window.now += {milliseconds}")

    async def _settle(self) -> None:
        """Until every page has had all its answers, and has drawn the latest commit."""
        drawn = -1
        while drawn != self._others.seq:
            drawn = self._others.seq
            for person in self._people:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await person.page.evaluate(f"window.calm({drawn})")
            await self._others.request("view", at=1)

    async def _finish_dialogs(self) -> None:
        """Types whatever dice are asked for, at times so slowly that the turn has passed. Closes the rest."""
        await self._settle()
        for person in self._people:
            while await person.page.locator("dialog[open]").count():
                boxes = await person.page.locator(".die-input:placeholder-shown").count()
                for _ in range(boxes):
                    box = person.page.locator(".die-input:placeholder-shown").first
                    await box.fill(str(self._random.randint(1, int(await box.get_attribute("max") or 1))))
                if boxes and self._random.random() < 0.2:
                    self.steps[-1].must_commit = False
                    await self._as_others({"do": "end_turn"})
                await self._pass_time(person, _THINKING_MS)
                await person.page.keyboard.press("Enter" if boxes else "Escape")
                await self._settle()

    async def _let_others_play(self) -> None:
        actors = sorted(self._others.view["choices"])
        if not actors or self._random.random() < 0.3:
            await self._as_others({"do": "end_turn"})
            return
        listed = await self._others.moves(self._random.choice(actors))
        moves = [move for move in listed if "refused" not in move and move["command"]["do"] not in _WAYS_OUT]
        verb = self._random.choice(sorted({move["command"]["do"] for move in moves}))
        await self._as_others(
            self._random.choice([m for m in moves if m["command"]["do"] == verb])["command"]
        )

    async def _as_others(self, command: dict[str, Any]) -> None:
        try:
            await self._others.command(command, id=f"{_OTHERS}{next(self._ids):016}", turn="any")
        except Refused as refused:
            if refused.code != "illegal":  # A side's turn cannot be ended over a foe's decision.
                raise


def says(reading: Reading, command: dict[str, Any], view: dict[str, Any]) -> bool:
    """Whether a control's words name all of a command: who acts, with whom, what he does, and to whom."""

    def name(id: str) -> str:
        return view["combatants"][id]["name"]

    verb = command["do"]
    if "actor" not in command:
        return reading.does.startswith({"end_turn": "Next side"}.get(verb, verb.capitalize()))
    if verb == "edit":
        ((field, value),) = command["set"].items()
        verb = {"hidden": ("reveal", "hide"), "open": ("close_sheet", "open_sheet")}[field][value]
    helpers = ", ".join(map(name, command.get("with", ())))
    objects = [name(command[key]) for key in ("target", "who", "from") if key in command]
    objects += [command[key] for key in ("to", "at", "weapon", "power") if key in command]
    return (
        reading.who == name(command["actor"]) + (f" with {helpers}" if helpers else "")
        and re.search(_WORDS.get(verb, verb.replace("_", " ").capitalize()), reading.does) is not None
        and all(each in reading.does for each in objects)
    )


async def _fault(others: Table, step: Step, commits: list[dict[str, Any]]) -> str | None:
    unused = list(step.pressed)
    if step.must_commit and not commits:
        return "nothing came of it"
    for commit in commits:
        seat, command, before = commit["closed"]["seat"], commit["closed"]["command"], commit["seq"] - 1
        view = (await others.request("view", at=before))["view"]
        meant = [each for each in unused if each.seat == seat and says(each, command, view)]
        if not meant:
            return f"nobody pressed {command}, or not so often"
        unused.remove(meant[0])
        if command["do"] == "undo" and meant[0].seq != before:
            return "Undo took back a later move than was meant"
        if command["do"] not in ("edit", "damage", "undo"):
            sight = {} if seat == "gm" else {"as": seat}
            views = [(await others.request("view", at=at, **sight))["view"] for at in (meant[0].seq, before)]
            if len(turns := {(each["round"], each["turn"]) for each in views}) > 1:
                return f"{command} was pressed in one turn and made in another: {turns}"
    return None


async def _sit_down(chromium: Chromium, link: Link, name: str | None = None, **options: Any) -> TablePage:
    page = await chromium.open(**options)
    await page.context.add_init_script(_INSTRUMENTS)
    await page.goto(str(link))
    await (table := TablePage(page)).enter(name)
    return table


async def walk(server: Server, chromium: Chromium, rules: str, seed: int, steps: int) -> Counter[str]:
    """Fails on the first slip. Gives how many commits of each verb the pages made."""
    links = await create(server.host_link, rules)
    cast = [{"name": name, "side": side, "hp": 90} for side, names in _NAMES.items() for name in names]
    for armed in cast[1::2] if rules != "shove" else ():
        armed.update(_ARMS)
    async with Relay(server.port) as relay, join(links.gm) as others:
        combatants = [each | sheet for each, sheet in zip(cast, _SHEETS[rules], strict=True)]
        await others.command({"do": "add", "combatants": combatants})
        await others.command({"do": "configure", "open_sheets": True, "player_dice": True})
        await others.command({"do": "start", "order": list(_NAMES)})
        gm = await _sit_down(chromium, relay.through(links.gm))
        player = await _sit_down(chromium, relay.through(links.player), "Ann", **_PHONE)
        await others.until(lambda view: view["seats"])
        (seat,) = others.view["seats"]
        for actor in ("ana", "bo"):
            await others.command({"do": "assign", "actor": actor, "seat": seat})

        people = [Person(gm, "gm", on_phone=False), Person(player, seat, on_phone=True)]
        walking = Walk(Random(f"{rules} {seed}"), relay, others, people)
        await walking.take(steps)

        _, *log = map(json.loads, (await download(links.gm)).splitlines())
        by_pages = [each for each in log if "closed" in each and not each["closed"]["id"].startswith(_OTHERS)]
        # Nobody presses anything for a join to be noted.
        by_pages = [each for each in by_pages if each["closed"]["command"]["do"] != "note_device"]
        ends = [step.after for step in walking.steps[1:]] + [others.seq]
        made: Counter[str] = Counter()
        for number, (step, end) in enumerate(zip(walking.steps, ends, strict=True)):
            commits = [each for each in by_pages if step.after < each["seq"] <= end]
            if fault := await _fault(others, step, commits):
                trail = "\n".join(map(str, walking.steps[max(0, number - 3) : number + 1]))
                raise AssertionError(f"Step {number} of {rules}, seed {seed}: {fault}\n{trail}")
            made.update(each["closed"]["command"]["do"] for each in commits)
    return made
