"""What a campaign has to tell, worked out afresh from its state. A key names each piece of news."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from overbear_domain.campaign.model.state import Campaign
from overbear_domain.fight.model.combatant import OUT_OF_THE_FIGHT
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message

RECENT_FIGHTS = 3
"""Older ones are no longer news, should Discord have been out of reach for so long."""

_FURTHEST_BACK = 100
_TURN = "turn "
_SITTING_OUT = OUT_OF_THE_FIGHT | {"stunned", "knocked_out", "helpless"}


class FightNews(NamedTuple):
    kind: Literal["begun", "finished"]
    fight: str
    finish: str = ""
    """The hash of that commit. After a restore a fight may be finished anew, and that is news again."""

    @property
    def key(self) -> str:
        return f"{self.kind} {self.fight} {self.finish}".rstrip()


def news_of_fights(campaign: Campaign) -> Iterator[FightNews]:
    """Oldest first."""
    begun = sorted((each.number, id) for id, each in campaign.fights.items() if each.has_begun)
    for _, id in begun[-RECENT_FIGHTS:]:
        if result := campaign.fights[id].result:
            yield FightNews("finished", id, result.hash)
        elif id == campaign.current:
            yield FightNews("begun", id)


def turn_key(fight: str, view: Message) -> str:
    return f"{_TURN}{fight} {view['round']} {view['turn']} {view['pending']}"


def with_key(told: tuple[str, ...], key: str) -> tuple[str, ...]:
    """Only the latest few are kept, and turns apart from fights, so that they crowd no fight out."""
    keys = (*told, key)
    turns = [each for each in keys if each.startswith(_TURN)]
    fights = [each for each in keys if each not in turns]
    return (*fights[-4 * RECENT_FIGHTS :], *turns[-4:])


def latest_begun(told: tuple[str, ...]) -> str | None:
    """The id of the fight whose beginning was told last."""
    return next((key.removeprefix("begun ") for key in reversed(told) if key.startswith("begun ")), None)


def still_since(timeline: Timeline) -> float:
    """When the spectators' view last changed. Neither talk nor anything secret moves it."""
    for seq in range(timeline.seq, max(0, timeline.seq - _FURTHEST_BACK), -1):
        if (shown := timeline.commit(seq).open).patch:
            break
    return shown.time / 1000


def awaited(view: Message) -> list[Message]:
    """The players' combatants for whom the fight waits, as far as a spectator can tell from his view."""
    everyone = view["combatants"]
    able = [
        each
        for each in everyone.values()
        if each["side"] == view["turn"]
        and not each.get("done")
        and _SITTING_OUT.isdisjoint(each["conditions"])
    ]
    if view["pending"]:
        able = [everyone[view["pending"]]]
    elif view["victor"] or view["stalled"]:
        return []
    return [each for each in able if each["seat"] in view["seats"] and not each.get("stand_in")]
