"""What viewers are told of `shove`."""

from typing import assert_never

from overbear_domain.fight.model.story_line import Perspective, StoryLine
from overbear_domain.rulesets.shove import events as e
from overbear_domain.words import counted

TOLD_ALIKE = (
    *(e.Shoved, e.Struck, e.Acted, e.ImpactSpent, e.ImpactDropped),
    *(e.Engaged, e.Disengaged, e.Moved, e.Pushed),
)


def narrate(event: e.ShoveEvent, perspective: Perspective) -> StoryLine | None:
    name = perspective.name
    match event:
        case e.Shoved():
            return _shoved(event, perspective)
        case e.Struck():
            text = f"{name(event.who)} {'strikes' if event.impact else 'fails to hurt'} {name(event.target)}."
            rolls = perspective.sight.rolls(*event.rolls)
            return StoryLine("Struck", text, event.who, event.target, rolls=rolls, gm=not event.rolls)
        case e.Engaged():
            text = f"{name(event.who)} is Engaged with {name(event.target)}."
            return StoryLine("Engaged", text, event.who, event.target)
        case e.Disengaged():
            others = perspective.sight.seen(event.others)
            text = f"{name(event.who)} is no longer Engaged with {perspective.names(others)}."
            return StoryLine("Disengaged", text, event.who, others=others) if others else None
        case e.Moved():
            text = f"{name(event.who)} moves to {event.to}."
            return StoryLine("Moved", text, event.who, origin=event.origin, to=event.to)
        case e.Blocked():
            return StoryLine("Blocked", f"{name(event.who)} is brought up short.", event.who)
        case e.Pushed():
            return _pushed(event, perspective)
        case e.ImpactSpent():
            text = f"{name(event.who)} spends {event.cost} Impact, and has {event.left or 'none'} left."
            return StoryLine("ImpactSpent", text, event.who, amount=event.cost)
        case e.ImpactDropped():
            text = f"{name(event.who)} lets {event.amount} Impact go."
            return StoryLine("ImpactDropped", text, event.who, amount=event.amount)
        case e.PressureGained():
            text = f"{name(event.who)} has pressure on {name(event.target)}, to follow up next turn."
            return StoryLine("PressureGained", text, event.who, event.target)
        case e.PressureUsed():
            text = f"{name(event.who)} follows up on {name(event.target)}."
            return StoryLine("PressureUsed", text, event.who, event.target)
        case e.OpeningMade():
            zone, side = event.opening.zone, event.opening.side
            text = f"{name(event.who)} forces an opening in {zone} for {side}."
            return StoryLine("OpeningMade", text, event.who, to=zone, side=side, key=True)
        case e.OpeningNarrowed():
            opening = event.opening
            text = f"The opening in {opening.zone} for {opening.side} collapses."
            line = StoryLine(
                "OpeningCollapsed", text, by=opening.secret_of, to=opening.zone, side=opening.side
            )
            return None if opening.turns else line
        case e.TerrainPainted():
            zones = counted(len(event.zones), "zone")
            what = event.kind if event.kind == "fire" else f"a {event.kind}"
            return StoryLine(
                "TerrainPainted",
                f"The GM puts {what} in {zones}." if event.kind else f"The GM clears {zones}.",
            )
        case e.Fell():
            text = f"{name(event.who)} goes over the edge."
            return StoryLine("Fell", text, event.who, origin=event.at, key=True)
        case e.Acted() | e.Unsettled() | e.Recovered() | e.PressureLapsed() | e.Forgotten():
            return None
        case _:
            assert_never(event)


def _shoved(event: e.Shoved, perspective: Perspective) -> StoryLine:
    allies = perspective.sight.seen(event.allies)
    shovers, target = perspective.names((event.who, *allies)), perspective.name(event.target)
    text = f"{shovers} {'shove' if allies else 'shoves'} {target}"
    if event.allowed:
        text += ", with the GM's leave"
    text += f": {'' if event.rolls else 'the GM rules '}{event.impact or 'no'} Impact."
    return StoryLine(
        "Shoved",
        text,
        event.who,
        event.target,
        others=allies,
        amount=event.impact,
        rolls=perspective.sight.rolls(*event.rolls),
        gm=event.allowed or not event.rolls,
    )


def _pushed(event: e.Pushed, perspective: Perspective) -> StoryLine:
    name, by = perspective.name(event.who), event.by if perspective.sight.sees(event.by) else None
    where = "out to Close range" if event.to == event.origin else f"into {event.to}"
    if by is None:
        text = f"{name} is driven {where}."
    elif by == event.who:
        text = f"{name} surges {where}."
    else:
        text = f"{perspective.name(by)} drives {name} {where}."
    return StoryLine("Pushed", text, event.who, by=by, origin=event.origin, to=event.to)
