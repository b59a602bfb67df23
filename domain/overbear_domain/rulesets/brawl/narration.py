"""What viewers are told of `brawl`. Of a group, a line names only those in sight."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.story_line import Perspective, StoryLine
from overbear_domain.rulesets.adnd.events import PowerUsed, SavesRolled, narrate_shared, showing_gms_say
from overbear_domain.rulesets.brawl import events as e
from overbear_domain.rulesets.brawl.contests import points_under
from overbear_domain.rulesets.brawl.state import LIMBS
from overbear_domain.words import counted

TOLD_ALIKE = (
    *(e.Attacked, e.Punched, e.Wrestled, e.Swiped, e.OverbearAttempted),
    *(e.Rushed, e.RushEnded, e.Engaged, e.Disengaged, e.Spent, e.Struck),
)


def narrate(event: e.BrawlEvent, perspective: Perspective) -> StoryLine | None:
    match event:
        case e.Attacked() | e.Punched() | e.Wrestled() | e.Swiped() | e.BindAttempted():
            return _between_two(event, perspective)
        case e.KnockOutRolled():
            return _knock_out(event, perspective)
        case e.Bruised() | e.Recovered():
            return _temporary(event, perspective) if perspective.sight.knows(event.who) else None
        case e.Rushed():
            return _by_group("Rushed", event.attackers, event.target, perspective, "rushes at", "rush at")
        case e.RushEnded():
            return _rush_ended(event, perspective)
        case e.OverbearAttempted():
            return _overbear(event, perspective)
        case e.Engaged():
            return _engaged(event, perspective)
        case e.BreakAttempted():
            return _break(event, perspective)
        case e.Untied():
            return _untied(event, perspective)
        case e.Disengaged():
            return _disengaged(event, perspective)
        case PowerUsed() | SavesRolled():
            return narrate_shared(event, perspective)
        case e.Spent() | e.Struck() | e.Mended() | e.PileShifted() | e.RushThinned():
            return None
        case _:
            assert_never(event)


_BetweenTwo = e.Attacked | e.Punched | e.Wrestled | e.Swiped | e.BindAttempted


def _between_two(event: _BetweenTwo, perspective: Perspective) -> StoryLine:
    text = f"{perspective.name(event.who)} {_deed(event, perspective.name(event.target))}."
    rolls = perspective.sight.rolls(event.roll) if event.roll else ()
    return showing_gms_say(
        StoryLine(str(event.__struct_config__.tag), text, event.who, event.target, rolls=rolls)
    )


def _deed(event: _BetweenTwo, target: str) -> str:
    match event:
        case e.Attacked():
            target += f" with {event.weapon}" if event.weapon else ""
            if event.roll is None:
                return (
                    f"hits the helpless {target}"
                    if event.helpless
                    else f"strikes {target}, who is pinned and cannot avoid it"
                )
            return f"{'hits' if event.roll.hit else 'misses'} {target}"
        case e.Punched():
            return f"lands {_a(event.blow)} on {target}" if event.blow else f"swings at {target} and misses"
        case e.Wrestled():
            return f"catches {target} with {_a(event.blow)}" if event.blow else f"gets no grip on {target}"
        case e.Swiped():
            hit = event.roll is None or event.roll.hit
            return f"beats {target} back" if hit else f"swipes at {target} and misses"
        case e.BindAttempted():
            if event.roll.hit:
                return f"binds one of {target}'s limbs: {event.bound_limbs} of {LIMBS}"
            return f"fumbles the knot on {target}"
        case _:
            assert_never(event)


def _a(blow: str) -> str:
    return f"{'an' if blow[0].lower() in 'aeiou' else 'a'} {blow}"


def _knock_out(event: e.KnockOutRolled, perspective: Perspective) -> StoryLine | None:
    name, sight = perspective.name(event.who), perspective.sight
    if not sight.sees(*event.roll.of):
        return None
    if event.turns is None:
        return StoryLine(
            "KnockOutRolled", f"No knock-out on {name}.", event.who, rolls=sight.rolls(event.roll)
        )
    text = f"A knock-out: {name} loses {counted(event.turns.faces[0], 'turn')}."
    return StoryLine("KnockOutRolled", text, event.who, rolls=sight.rolls(event.roll, event.turns))


def _temporary(event: e.Bruised | e.Recovered, perspective: Perspective) -> StoryLine:
    name = perspective.name(event.who)
    if isinstance(event, e.Recovered):
        return StoryLine("Recovered", f"{name} gets a hit point back.", event.who, amount=1, hp=event.hp)
    return StoryLine("Bruised", f"Of that, {event.amount or 'none'} is temporary.", event.who)


def _by_group(
    type: str,
    group: Sequence[str],
    target: str,
    perspective: Perspective,
    one_does: str,
    many_do: str,
    rolls: tuple[Roll, ...] = (),
) -> StoryLine | None:
    if not (seen := perspective.sight.seen(group)):
        return None
    text = f"{perspective.names(seen)} {one_does if len(seen) == 1 else many_do} {perspective.name(target)}."
    line = StoryLine(type, text, seen[0], target, others=seen[1:], rolls=perspective.sight.rolls(*rolls))
    return showing_gms_say(line)


def _overbear(event: e.OverbearAttempted, perspective: Perspective) -> StoryLine | None:
    if event.press and event.roll.hit:
        words = ("bears down on", "bear down on")
    elif event.press:
        words = ("fails to pin", "fail to pin")
    elif event.roll.hit:
        words = ("drags down", "drag down")
    else:
        words = ("fails to drag down", "fail to drag down")
    return _by_group("OverbearAttempted", event.attackers, event.target, perspective, *words, (event.roll,))


def _engaged(event: e.Engaged, perspective: Perspective) -> StoryLine | None:
    """Several take hold only after a roll, whose line has just named them all."""
    line = _by_group("Engaged", event.members, event.target, perspective, "takes hold of", "take hold of")
    if line and line.others:
        return replace(line, text=f"They pile onto {perspective.name(event.target)}.")
    return line


def _rush_ended(event: e.RushEnded, perspective: Perspective) -> StoryLine | None:
    name = perspective.name(event.target)
    match event.reason:
        case "met":
            return None
        case "beaten_off":
            return StoryLine("RushEnded", f"Nobody is left to drag {name} down.", target=event.target)
        case "lapsed":
            return StoryLine("RushEnded", f"The rush at {name} comes to nothing.", target=event.target)
        case _:
            assert_never(event.reason)


def _break(event: e.BreakAttempted, perspective: Perspective) -> StoryLine:
    name, rolls = perspective.name(event.who), event.rolls
    if not rolls:
        return StoryLine("BreakAttempted", f"{name} does not try to break free, and so fails.", event.who)
    text = f"{name} {'wins' if event.broke else 'loses'} the Break roll"
    if len(rolls) > 1 and perspective.sight.knows(*[roll.of[0] for roll in rolls]):
        text += f", {points_under(rolls[0])} under STR against the pile's {sum(map(points_under, rolls[1:]))}"
    return StoryLine("BreakAttempted", f"{text}.", event.who, rolls=perspective.sight.rolls(*rolls))


def _untied(event: e.Untied, perspective: Perspective) -> StoryLine:
    limb = "a limb" if event.who == event.target else f"one of {perspective.name(event.target)}'s limbs"
    return StoryLine("Untied", f"{perspective.name(event.who)} unties {limb}.", event.who, event.target)


def _disengaged(event: e.Disengaged, perspective: Perspective) -> StoryLine | None:
    match event.reason:
        case "released":
            words = ("lets go of", "let go of")
        case "dropped_out":
            words = ("drops out of the pile on", "drop out of the pile on")
        case "thrown_off":
            words = ("is thrown off by", "are thrown off by")
        case "pile_ended":
            words = ("gets off", "get off")
        case _:
            assert_never(event.reason)
    return _by_group("Disengaged", event.members, event.target, perspective, *words)
