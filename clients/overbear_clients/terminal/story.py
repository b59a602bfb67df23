"""Events and odds as lines of the log."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rich.text import Text

from overbear_clients import Update
from overbear_clients.terminal.previews import consequences
from overbear_clients.terminal.text import printable
from overbear_clients.terminal.tokens import View

Message = Mapping[str, Any]

_MARKS = {"gm": "GM", "typed": "typed dice", "secret": "secret"}
_MOST_OUTCOMES = 12
_MOST_RESULTS = 30
_LONGEST_FRACTION = 7  # A large pool has more digits than anyone would read.


def without_struck_talk(updates: Sequence[Update]) -> list[Update]:
    """Less the coming and the talk of the guests whom the GM has expelled."""
    seated_at: dict[str | None, int] = {}
    seatings = set()
    kept = []
    for update in reversed(updates):
        first: Message = update.events[0] if update.events else {}
        for guest in first.get("struck", ()):
            seated_at[guest["name"]] = min(guest["seated"], seated_at.get(guest["name"], guest["seated"]))
            seatings.add(guest["seated"])
        if seated_at.get(first.get("speaker"), update.seq) >= update.seq and update.seq not in seatings:
            kept.append(update)
    return kept[::-1]


def tell(event: Message) -> Iterator[Text]:
    if "said" in event:
        # The bar keeps a player's words from passing for the game's own.
        line = Text.assemble(("│ ", "dim"), (printable(event["text"]), "italic"))
    elif event["type"] == "TurnStarted":
        line = Text.assemble(("── ", "dim"), (printable(event["text"]), "bold"))
    else:
        line = Text.assemble((printable(event["text"]), "bold" if event.get("key") else ""))
    marks = [word for flag, word in _MARKS.items() if event.get(flag)]
    if marks := ["for spectators"] if event["type"] == "Commented" else marks:
        line.append(f" ({', '.join(marks)})", "yellow")
    yield line
    for roll in event.get("rolls", ()):
        yield Text(f"    {printable(_arithmetic(roll))}", "dim")


def _arithmetic(roll: Message) -> str:
    faces = roll["faces"]
    dice = f"{len(faces) if len(faces) != 1 else ''}d{roll['sides']}"
    parts = [f"{roll['label']}: {dice} [{' '.join(map(str, faces))}]"]
    if least := roll.get("success"):
        parts.append(f"successes: {sum(face >= least for face in faces)}")
    elif roll.get("total") is not None and [roll["total"]] != list(faces):
        parts.append(f"gives {roll['total']}")
    if roll.get("needed") is not None:
        parts.append(f"against {roll['needed']}{' or less' if roll.get('under') else ''}")
    # They come last and not as a sum, because a pool's modifiers are dice and not points.
    if modifiers := roll.get("modifiers"):
        parts.append(f"({'; '.join(map(_modifier, modifiers))})")
    if roll.get("note"):
        parts.append(f"- {roll['note']}")
    return " ".join(parts)


def _modifier(modifier: Message) -> str:
    return f"{modifier['name']}{'*' if modifier.get('ruling') else ''}: {modifier['value']:+}"


def percent(chance: str) -> str:
    """Never 0% for what can happen, or 100% for what can fail."""
    exact = Fraction(chance)
    rounded = round(exact * 100)
    if rounded in (0, 100) and exact.denominator != 1:
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def explain(odds: Message, view: View) -> Iterator[Text]:
    chance = odds["chance"]
    exactly = f" ({chance})" if chance and len(chance) <= _LONGEST_FRACTION else ""
    verdict = f"{percent(chance)}{exactly}" if chance else "unknown, for it rests on a closed sheet"
    needed = f", against {odds['needed']}" if odds.get("needed") is not None else ""
    if odds.get("success"):  # The label of a contest of pools gives both.
        needed = ""
    yield Text(printable(f"{odds['label']}: {verdict}{needed}"), "bold")
    for modifier in odds.get("modifiers", ()):
        source = f"{modifier['rule']}{', a ruling' if modifier.get('ruling') else ''}"
        yield Text(printable(f"  {modifier['value']:+3}  {modifier['name']} ({source})"))
    if (die := odds.get("die")) and 1 <= die["face"] <= die["sides"]:
        needs = f"  Needs {die['face']} or {'less' if die['under'] else 'more'} on the d{die['sides']}."
        yield Text(printable(f"{needs} {die['note']}" if die["note"] else needs))
    if phrases := [phrase for phrase, _ in consequences(odds.get("preview") or {}, view)]:
        yield Text(printable(f"  → {' '.join(phrases)}"))
    results = odds.get("results", ())
    for result in results[:_MOST_RESULTS]:
        yield Text(printable(f"  {percent(result['chance']):>4} {result['text']}"))
    if len(results) > _MOST_RESULTS:
        yield Text(f"  And {len(results) - _MOST_RESULTS} more.")
    for outcome in odds.get("outcomes", ()):
        likeliest = sorted(outcome["chances"], key=lambda pair: Fraction(pair[1]))[-_MOST_OUTCOMES:]
        shown = [f"{pair[0]}: {percent(pair[1])}" for pair in outcome["chances"] if pair in likeliest]
        rest = ", and rarer ones" if len(outcome["chances"]) > _MOST_OUTCOMES else ""
        yield Text(printable(f"  {outcome['label']}  {', '.join(shown)}{rest}"))
    if note := odds.get("note"):
        yield Text(printable(f"  {note}"))
