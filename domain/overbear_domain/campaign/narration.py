"""A campaign's events as lines of its story."""

from collections.abc import Iterable
from typing import Any, assert_never

from overbear_domain.campaign.model import events as e
from overbear_domain.campaign.model.character import Character
from overbear_domain.campaign.model.state import Campaign
from overbear_domain.campaign.sheets import field_labels
from overbear_domain.fight.model.combatant import GMS_ALONE
from overbear_domain.fight.model.events import Rechained
from overbear_domain.fight.model.sight import Sight
from overbear_domain.fight.model.story_line import Perspective, StoryLine
from overbear_domain.fight.projection.common_lines import NARRATORS
from overbear_domain.rulesets.registry import rule_set
from overbear_domain.words import counted, listed, titled

_SHOWN_LENGTH = 40
_UNSEEN = (
    e.FightPrepared
    | e.FightRenamed
    | e.FightDiscarded
    | e.ColoursKept
    | e.PartySent
    | e.FightCalledOff
    | e.BestiaryKept
    | e.BestiaryDropped
    | e.LatecomersSent
    | e.LatecomersTurnedBack
)
_GOES_ON = {
    "restore": "The campaign is restored from a backup.",
    "rollback": "The server lost the latest changes, and goes on from here.",
}


def tell(
    before: Campaign, after: Campaign, events: Iterable[e.CampaignEvent], *, is_gm: bool
) -> tuple[StoryLine, ...]:
    everyone = {id: each.common for id, each in (before.party | after.party).items()}
    perspective, lines = Perspective(everyone, Sight(gm=is_gm)), []
    for event in events:
        if isinstance(event, _UNSEEN):
            text = _unseen_text(event, before) if is_gm else None
            lines.append(StoryLine(type(event).__name__, text, secret=True) if text else None)
        elif isinstance(event, Rechained):
            lines.append(StoryLine("Rechained", _GOES_ON.get(event.reason, "The campaign goes on.")))
        elif isinstance(event, e.SeatEvent):
            lines.append(NARRATORS[type(event)](event, perspective))
        elif isinstance(event, e.PartyEvent):
            lines.append(_party_line(event, perspective))
        elif isinstance(event, e.LatecomersArrived):
            lines.append(_arrived(event, after, perspective))
        else:
            lines.append(_open_line(event, after))
    return tuple(line for line in lines if line)


def _unseen_text(event: _UNSEEN, before: Campaign) -> str | None:
    match event:
        case e.FightPrepared():
            return f"{event.name} is being prepared."
        case e.FightDiscarded():
            return f"{before.fights[event.fight].name} is deleted."
        case e.PartySent() | e.LatecomersSent() | e.FightRenamed() | e.ColoursKept():
            return None
        case e.FightCalledOff():
            return f"{before.fights[event.fight].name} could not begin. {event.trouble}"
        case e.LatecomersTurnedBack():
            return f"Nobody could join {before.fights[event.fight].name}. {event.trouble}"
        case e.BestiaryKept():
            entries = counted(len(event.combatants), "entry", "entries")
            return f"The bestiary {event.name} is kept, with {entries}."
        case e.BestiaryDropped():
            return f"The bestiary {event.name} is dropped."
        case _:
            assert_never(event)


def _open_line(
    event: e.Founded
    | e.Imported
    | e.Renamed
    | e.HouseRulesSet
    | e.FightBegan
    | e.FightEnded
    | e.FightAbandoned,
    after: Campaign,
) -> StoryLine:
    match event:
        case e.Founded():
            return StoryLine("Founded", f"{event.name} is founded.")
        case e.Imported():
            return StoryLine("Imported", "The campaign is imported, under new links.", to=event.campaign)
        case e.Renamed():
            return StoryLine("Renamed", f"The campaign is now called {event.name}.")
        case e.HouseRulesSet():
            verb = "sets" if event.options else "drops"
            return StoryLine(
                "HouseRulesSet", f"The GM {verb} the house rules for {rule_set(event.rules).title}."
            )
        case e.FightBegan():
            return StoryLine("FightBegan", f"{event.name} begins.", to=event.fight, key=True)
        case e.FightEnded():
            victor = event.result.victor
            text = f"{event.name} is over{f', won by {victor}' if victor else ''}."
            if declared := event.result.declared:
                text = f"{event.name} is over. The GM declared {declared.words}."
            text += "" if event.result.counts else " It does not count."
            return StoryLine("FightEnded", text, to=event.fight, side=victor, key=True)
        case e.FightAbandoned():
            text = f"{after.fights[event.fight].name} is abandoned, and nothing comes home from it."
            return StoryLine("FightAbandoned", text, to=event.fight, key=True)
        case _:
            assert_never(event)


def _arrived(event: e.LatecomersArrived, after: Campaign, perspective: Perspective) -> StoryLine:
    names, s = perspective.names(event.party), "s" * (len(event.party) == 1)
    text = f"{names} join{s} {after.fights[event.fight].name}."
    return StoryLine("LatecomersArrived", text, to=event.fight, others=event.party)


def _party_line(event: e.PartyEvent, perspective: Perspective) -> StoryLine | None:
    if isinstance(event, e.SheetEdited):
        return _edited(event, perspective.sight.gm)
    if isinstance(event, e.CharacterLeft):
        return StoryLine("CharacterLeft", f"{perspective.name(event.who)} leaves the party.", event.who)
    ids = tuple(each.common.id for each in event.characters)
    names, s = perspective.names(ids), "s" * (len(ids) == 1)
    match event:
        case e.CharactersJoined():
            return StoryLine("CharactersJoined", f"{names} join{s} the party.", others=ids)
        case e.Rested():
            return StoryLine("Rested", f"{names} rest{s}.", others=ids)
        case e.CameHome():
            return StoryLine("CameHome", " ".join(map(_state_of, event.characters)), others=ids)
        case _:
            assert_never(event)


def _state_of(character: Character) -> str:
    common = character.common
    if character.is_dead:
        return f"{common.name} is dead."
    under = f", under {listed(each.name for each in common.effects)}" if common.effects else ""
    return f"{common.name} comes home with {common.hp} of {counted(common.max_hp, 'hit point')}{under}."


def _edited(event: e.SheetEdited, is_gm: bool) -> StoryLine | None:
    """The whole table is told what changed, since a player may be the one who changes it."""
    labels, common = field_labels(), event.character.common
    changes = [
        _change(labels.get(name, titled(name)), old, new)
        for name, old, new in event.changes
        if is_gm or name != GMS_ALONE
    ]
    editor = "The GM" if event.editor == "GM" else event.editor
    text = f"{editor} edits {common.name}: {'; '.join(changes)}."
    return StoryLine("SheetEdited", text, common.id, speaker=event.editor) if changes else None


def _change(label: str, old: Any, new: Any) -> str:
    was, now = _worded(old), _worded(new)
    if was == now or max(len(was), len(now)) > _SHOWN_LENGTH:
        return f"{label} changed"
    return f"{label} from {was} to {now}"


def _worded(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)
