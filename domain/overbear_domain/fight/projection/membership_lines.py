"""The story's line for each event that leaves the game alone: seats, talk, and the opening and the finish."""

from typing import assert_never

from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.story_line import Perspective, StoryLine
from overbear_domain.fight.projection.picture_lines import portrait_changed
from overbear_domain.seats import COMMENTARY, GM
from overbear_domain.words import counted, listed

_FRESH_DICE = {
    "import": "The fight is imported",
    "restore": "The fight is restored from a backup",
    "rollback": "The server lost the latest moves, and goes on from here",
}


def narrate_membership_event(event: e.AnyMembershipEvent, perspective: Perspective) -> StoryLine | None:
    match event:
        case e.Said():
            return _talk(event) if event.is_heard_by(perspective.seat) else None
        case e.Rolled():
            is_seen = not event.between or perspective.sight.gm or perspective.seat in event.between
            return _talk(event) if is_seen else None
        case e.Ruled():
            return StoryLine("Ruled", f"The GM rules: {event.text}", speaker="GM", said=event.text, key=True)
        case e.Commented():
            if not perspective.sight.gm and perspective.seat not in COMMENTARY:
                return None
            return StoryLine("Commented", f"Commentator: {event.text}", said=event.text, secret=True)
        case e.Seated():
            return StoryLine(
                "Seated", f"{event.name} takes a seat{f', for {event.side}' if event.side else ''}."
            )
        case e.SidesLinked():
            text = f"A link and a chat of its own go to each of these sides: {listed(event.sides)}."
            return StoryLine(
                "SidesLinked", text if event.sides else "No side has a link or a chat of its own."
            )
        case e.SideTaken():
            return StoryLine("SideTaken", f"{event.name} plays for {event.side or 'no one side'}.")
        case e.Unseated():
            return StoryLine("Unseated", f"{event.name} leaves the table.")
        case e.Expelled():
            people = counted(len(event.seats), "guest")
            return StoryLine("Expelled", f"The GM removes {people}, with all they said.", struck=event.struck)
        case e.SeatAsked():
            text = f"{event.name} asks for the seat of {event.wanted_name}, from another device."
            return StoryLine("SeatAsked", text, speaker=event.name)
        case e.SeatReturned():
            if event.agreed:
                text = f"{event.wanted_name} is back, on another device."
                return StoryLine("SeatReturned", text, seat=event.wanted)
            text = f"The GM does not give {event.name} the seat of {event.wanted_name}."
            return StoryLine("SeatReturned", text, speaker=event.name)
        case e.DeviceNoted():
            return StoryLine(
                "DeviceNoted", f"{event.name}'s seat is opened on a new device.", seat=event.seat
            )
        case e.PortraitChanged():
            return portrait_changed(event, perspective)
        case e.GivenBack():
            return StoryLine(
                "GivenBack", f"{event.name} gives {perspective.name(event.who)} back.", event.who
            )
        case e.StoodIn():
            name = perspective.name(event.who)
            text = f"A bot plays {name} for {event.name}." if event.bot else f"{event.name} has {name} back."
            return StoryLine("StoodIn", text, event.who)
        case e.UndoAsked():
            text = f"{event.speaker} asks to take back a move."
            return StoryLine("UndoAsked", text, speaker=event.speaker, asks=event.seq)
        case e.Assigned():
            ids = perspective.sight.seen(event.ids)
            player = "the GM" if event.seat == GM else event.name
            text = f"{perspective.names(ids)} will be played by {player}."
            return StoryLine("Assigned", text, others=ids) if ids else None
        case e.Offered():
            ids = perspective.sight.seen(event.ids)
            text = f"Players can {'now' if event.offered else 'no longer'} pick {perspective.names(ids)}."
            return StoryLine("Offered", text, others=ids) if ids and event.is_told else None
        case e.BotsStopped():
            ids = perspective.sight.seen(event.ids)
            text = f"The bots are getting nowhere, so they stop. The GM now plays {perspective.names(ids)}."
            return StoryLine("BotsStopped", text, others=ids, key=True) if ids else None
        case e.Reissued():
            return StoryLine("Reissued", f"The GM replaces {event.whose}.")
        case e.Rechained():
            cause = _FRESH_DICE.get(event.reason, "The fight goes on")
            return StoryLine("Rechained", f"{cause}, with fresh dice.", to=event.fight)
        case e.Enrolled():
            text = f"This fight becomes the first of {event.founds}."
            return StoryLine("Enrolled", text, to=event.campaign) if event.founds else None
        case e.PartyArrived():
            who = (
                "More of the party" if event.is_late else "The party" if event.party else "None of the party"
            )
            return StoryLine("PartyArrived", f"{who} arrives.")
        case e.SeatsFollowed() | e.ColoursPicked():
            return None
        case e.ChancesShown():
            text = (
                f"The GM {'now' if event.shown else 'no longer'} shows who is winning as the fight goes on."
            )
            return StoryLine("ChancesShown", text)
        case e.Opened():
            return _opened(perspective)
        case e.Finished():
            text = "The fight is over." if event.counts else "The fight is over, and does not count."
            return StoryLine("Finished", text, key=True)
        case e.Published():
            return StoryLine(
                "Published", "The GM opens the fight's secrets to everyone. Whispers stay private."
            )
        case _:
            assert_never(event)


def _opened(perspective: Perspective) -> StoryLine:
    ids = tuple(id for id, each in perspective.combatants.items() if not each.hidden)
    in_view = f" In view: {perspective.names(ids)}." if ids else ""
    return StoryLine("Opened", f"The GM opens the table.{in_view}", others=ids)


def _talk(event: e.Said | e.Rolled) -> StoryLine:
    speaker, secret = event.speaker, bool(event.between)
    if isinstance(event, e.Rolled):
        text = f"{speaker} rolls {event.roll.label}{' in secret' if secret else ''}: {event.roll.total}."
        return StoryLine("Rolled", text, speaker=speaker, rolls=(event.roll, *event.further), secret=secret)
    whom = f", to {event.side}" if event.side else f" whispers to {event.listener}" if secret else ""
    text, to = f"{speaker}{whom}: {event.text}", event.listener
    return StoryLine("Said", text, speaker=speaker, said=event.text, to=to, side=event.side, secret=secret)
