"""The words of each post. Everything here is given only what a spectator is shown."""

import re
import unicodedata
from collections.abc import Sequence

from overbear_domain.campaign.model.state import Campaign
from overbear_domain.values import Message
from overbear_domain.words import counted

LENGTH = 2000
"""Discord's limit on a message's content."""

_MARKUP = re.compile(r"[\\`*_~|<>\[\]#]")
# A zero-width space breaks up a mention, an emoji's name, a bare address and an invitation.
_MAKES_A_LINK = re.compile(r"(?<=[@:])(?=\S)|(?=/)")
_TURNS_TEXT_ROUND = re.compile("[\u202a-\u202e\u2066-\u2069]")
_ROOM_FOR_THE_REST = 20


def plain(text: str) -> str:
    """Somebody's words, on one line, as Discord will show them letter for letter."""
    printable = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)
    line = " ".join(_TURNS_TEXT_ROUND.sub("", printable).split())
    return _MAKES_A_LINK.sub("\u200b", _MARKUP.sub(r"\\\g<0>", line))


def greeting(campaign: Campaign, link: str | None) -> str:
    return _fit([f"**{plain(campaign.name)}** will post its fights here."], [], [link])


def begun(campaign: Campaign, fight: str, link: str | None) -> str:
    encounter = campaign.fights[fight]
    opening = f"**{plain(encounter.name)}** has begun: fight {encounter.number} of {plain(campaign.name)}."
    return _fit([opening], [], [link])


def turn(view: Message, awaited: Sequence[Message], link: str | None) -> str:
    """`awaited` are the players' combatants who have yet to act."""
    opening = f"**{plain(view['name'])}**, round {view['round']}, is waiting for"
    rows = [
        f"- **{plain(view['seats'][each['seat']]['name'])}**, with {plain(each['name'])}" for each in awaited
    ]
    return _fit([f"{opening}:" if rows else f"{opening} the GM."], rows, [link])


def recap(campaign: Campaign, fight: str, combatants: Sequence[Message], link: str | None) -> str:
    """`combatants` are those of the spectators' report."""
    encounter = campaign.fights[fight]
    result = encounter.result
    assert result is not None
    outcome = f"Victory for **{plain(result.victor)}**" if result.victor else "No victor"
    if result.declared:
        outcome = f"The GM declares {plain(result.declared.words)}"
    opening = [
        f"**{plain(encounter.name)}** is over{'' if result.counts else ', and does not count'}.",
        f"{outcome}, after {counted(result.rounds, 'round')}.",
    ]
    rows = [
        f"- **{plain(each['name'])}** ({plain(each['side'])}) dealt {each['dealt']} and took {each['taken']}."
        for each in sorted(combatants, key=lambda each: -each["dealt"])
    ]
    receipts = [
        f"The fight's receipt: `{result.seq}:{result.hash}`",
        f"The campaign's receipt: `{campaign.seq}:{campaign.hash}`",
    ]
    return _fit(opening, rows, [*receipts, link])


def _fit(opening: list[str], rows: list[str], closing: list[str | None]) -> str:
    """As many whole rows as there is room for, so that no cut falls inside an escape or a receipt."""
    ending = [line for line in closing if line]
    room = LENGTH - _length("\n".join(opening + ending)) - _ROOM_FOR_THE_REST
    kept: list[str] = []
    for row in rows:
        if (room := room - _length(row) - 1) < 0:
            kept.append(f"- and {len(rows) - len(kept)} more")
            break
        kept.append(row)
    return "\n".join(opening + kept + ending)


def _length(text: str) -> int:
    """In UTF-16's units, the stricter way to count an emoji."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
