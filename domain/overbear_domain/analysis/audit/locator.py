"""Says where a commit lies as a player would: by its round, its combatant and its roll.

It reads each line before any check does, so it takes nothing in one on trust.
"""

from collections.abc import Iterator
from typing import Any

from overbear_domain.seats import BOT, GM, SERVER
from overbear_domain.values import Message, Value
from overbear_domain.words import listed

_LONGEST_QUOTE = 120
_MOST_ROLLS = 3


class _Roll(Value):
    roller: str | None
    label: str
    sides: object
    faces: list[Any]


class _Scene(Value):
    actor: str | None
    rolls: list[_Roll]
    text: str


class Locator:
    def __init__(self) -> None:
        self._rounds = [0, 0]
        """By `seq`, the round in which each commit was made, and last that of the next."""
        self._names: dict[str, str] = {}
        self._seats = {GM: "GM", BOT: "a bot", SERVER: "the server"}
        self._scenes: dict[int, _Scene] = {}
        """Of the latest commit, the one before, and those with secret dice, which the finish checks."""
        self._kept: set[int] = set()

    def follow(self, line: object) -> None:
        seq = len(self._rounds) - 1
        opened, closed, shown = (_part(line, name) for name in ("open", "closed", "shown"))
        story, events = _items(shown, "events") or _items(opened, "told"), _items(closed, "events")
        self._rounds.append(self._rounds[-1])
        for event in events:
            self._follow_event(event)
        for operation in _items(shown, "patch"):
            self._follow_patch(operation)

        first = story[0] if story else None
        actor = _text(_part(closed, "command"), "actor") or _text(first, "who")
        rolls = list(_rolls_in(story)) or list(_rolls_in(events))
        self._scenes[seq] = _Scene(actor, rolls, _cut(_text(first, "text") or ""))
        if any(isinstance(die, list) and die[2:] == [True] for die in _items(closed, "dice")):
            self._kept.add(seq)
        if seq - 2 not in self._kept:
            self._scenes.pop(seq - 2, None)

    def _follow_event(self, event: object) -> None:
        match event:
            case {"type": "TurnStarted", "round": int(round)}:
                self._rounds[-1] = round
            case {"type": "Undone", "seq": int(undone)} if 0 < undone < len(self._rounds):
                self._rounds[-1] = self._rounds[undone]
            case {"type": "Created", "position": {"turn": {"round": int(round)}, "fighters": list(everyone)}}:
                self._rounds[-1] = round
                self._learn(*everyone)
            case {"type": "Seated", "seat": str(seat), "name": str(name)}:
                self._seats[seat] = _cut(name)
            case {"type": "Added", "fighters": list(newcomers)}:
                self._learn(*newcomers)
            case {"type": "Edited", "fighter": combatant}:
                self._learn(combatant)

    def _follow_patch(self, operation: object) -> None:
        match operation:
            case {"path": "/round", "value": int(round)}:
                self._rounds[-1] = round
            case {"op": "add", "path": str(path), "value": {"name": str(name)}} if path.startswith("/seats/"):
                self._seats[path.removeprefix("/seats/")] = _cut(name)
            case {"path": "/combatants", "value": dict(everyone)}:
                self._learn(*everyone.values())
            case {"path": str(path), "value": value} if path.startswith("/combatants/"):
                id, *field = path.split("/")[2:]
                self._learn({"id": id, "name": value} if field == ["name"] else value)

    def _learn(self, *combatants: object) -> None:
        for each in combatants:
            if (id := _text(each, "id")) and (name := _text(each, "name")):
                self._names[id] = _cut(name)

    def name(self, id: str) -> str:
        return self._names.get(id, "Someone")

    def seat_name(self, seat: str) -> str:
        return self._seats.get(seat, seat)

    def round_of(self, seq: int) -> int:
        """0 before the start."""
        return self._rounds[seq]

    def where(self, seq: int, die: tuple[int, int] | None = None) -> str:
        """A sentence, or nothing for the header. `die` is the sides and the face of one that is at fault."""
        if not 0 < seq < len(self._rounds):
            return ""
        when = f"round {self._rounds[seq]}" if self._rounds[seq] > 0 else "the set-up"
        scene, before = self._scenes.get(seq), self._scenes.get(seq - 1)
        deed = self._deed(scene, die) if scene else ""
        if scene and scene.text:
            return f"The fault is in {when}{deed}: “{scene.text}”"
        if before and before.text and not deed:
            return f"The fault is in {when}, just after “{before.text}”"
        return f"The fault is in {when}{deed}."

    def _deed(self, scene: _Scene, die: tuple[int, int] | None) -> str:
        rolls = [roll for roll in scene.rolls if die and roll.sides == die[0] and die[1] in roll.faces]
        rolls = rolls or scene.rolls
        if not rolls:
            name = self._names.get(scene.actor or "")
            return f", with {name}" if name else ""
        roller = rolls[0].roller
        labels = list(dict.fromkeys(roll.label for roll in rolls if roll.roller == roller))[:_MOST_ROLLS]
        whose = f"{self._names[roller]}'s" if roller in self._names else "the"
        return f", at {whose} {listed(labels)} roll{'s' * (len(labels) > 1)}"


def _rolls_in(events: list[Any]) -> Iterator[_Roll]:
    for event in events:
        for roll in (_part(event, "roll"), *_items(event, "rolls")):
            if label := _text(roll, "label"):
                roller = next((id for id in _items(roll, "of") if isinstance(id, str)), None)
                yield _Roll(roller, _cut(label), roll.get("sides"), _items(roll, "faces"))


def _part(data: object, key: str) -> Message:
    return found if isinstance(data, dict) and isinstance(found := data.get(key), dict) else {}


def _items(data: object, key: str) -> list[Any]:
    return found if isinstance(data, dict) and isinstance(found := data.get(key), list) else []


def _text(data: object, key: str) -> str | None:
    return found if isinstance(data, dict) and isinstance(found := data.get(key), str) else None


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
