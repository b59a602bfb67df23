"""The story's line for each event that every rule set has."""

from collections.abc import Callable
from typing import Any, assert_never

from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.combatant import GMS_ALONE, OUT_OF_THE_FIGHT
from overbear_domain.fight.model.effects import Effect
from overbear_domain.fight.model.story_line import Perspective, StoryLine
from overbear_domain.fight.projection.edit_lines import edit_in_words
from overbear_domain.fight.projection.membership_lines import narrate_membership_event
from overbear_domain.fight.projection.picture_lines import map_changed
from overbear_domain.words import counted, listed

_BECOMES = {
    "down": "goes down",
    "dead": "is killed",
    "got_the_bastard": "is pinned fast: got the bastard",
    "fled": "flees the fight",
    "surrendered": "surrenders",
    "fallen": "has fallen out of the fight",
}
_FROM = {None: "", "fall": " from the fall", "fire": " from the fire", "bleeding": " from bleeding"}


def narrate_game_event(event: e.AnyGameEvent[Any], perspective: Perspective) -> StoryLine | None:
    match event:
        case e.Wounded():
            return _wounded(event, perspective)
        case e.TurnEnded() | e.TurnStarted() | e.RoundEnded() | e.TurnsLost() | e.Fled() | e.Surrendered():
            return None
        case e.TurnSkipped():
            return _skipped(event, perspective)
        case e.StateChanged():
            return _state_changed(event, perspective)
        case e.Passed():
            return StoryLine("Passed", f"{perspective.name(event.who)} is done for this turn.", event.who)
        case e.Supported():
            text = f"{perspective.name(event.who)} stands ready to help {perspective.name(event.target)}."
            return StoryLine("Supported", text, event.who, event.target)
        case e.Healed():
            return _healed(event, perspective)
        case e.Added() if event.returning:
            who = event.combatants[0].id
            return StoryLine("Returned", f"{perspective.name(who)} is back in the fight.", who)
        case e.Added():
            ids = perspective.sight.seen(combatant.id for combatant in event.combatants)
            text = f"{perspective.names(ids)} {'joins' if len(ids) == 1 else 'join'} the fight."
            return StoryLine("Added", text, others=ids) if ids else None
        case e.Edited():
            return _edited(event, perspective)
        case e.Removed():
            return StoryLine("Removed", f"{perspective.name(event.who)} leaves the fight.", event.who)
        case e.EffectAdded():
            effect = _effect(event.effect) if perspective.sight.knows(event.who) else "an effect"
            return StoryLine("EffectAdded", f"{perspective.name(event.who)} is under {effect}.", event.who)
        case e.EffectEnded():
            text = f"{event.name} ends for {perspective.name(event.who)}."
            return StoryLine("EffectEnded", text, event.who) if perspective.sight.knows(event.who) else None
        case e.Improvised():
            return _improvised(event, perspective)
        case e.MoraleChecked():
            passes, fails = ("passes", "pass"), ("fails", "fail")
            return perspective.group_roll("MoraleChecked", "A check of morale", event.rolls, passes, fails)
        case e.InitiativeRolled():
            return _initiative(event) if perspective.sight.gm or not event.secret else None
        case e.Started():
            return StoryLine("Started", f"The fight begins. {_order(event.order, perspective)}", key=True)
        case e.Reordered():
            return _reordered(event, perspective)
        case e.Stalled():
            line = StoryLine("Stalled", "Nobody can act. The fight waits for the GM.")
            return line if event.stalled else None
        case e.Configured():
            return _configured(event)
        case e.MapChanged():
            return map_changed(event)
        case _:
            assert_never(event)


def _wounded(event: e.Wounded, perspective: Perspective) -> StoryLine:
    sight, who = perspective.sight, event.who
    return StoryLine(
        "Wounded",
        f"{perspective.name(who)} takes {event.amount} damage{_FROM[event.cause]}.",
        who,
        by=None if event.by in sight.unseen else event.by,
        amount=event.amount,
        hp=None if who in sight.closed else event.hp,
        rolls=sight.rolls(*event.rolls),
    )


def _healed(event: e.Healed, perspective: Perspective) -> StoryLine:
    name = perspective.name(event.who)
    # The amount stops at full health, so it would tell how far that was.
    if not perspective.sight.knows(event.who):
        return StoryLine("Healed", f"{name} is healed.", event.who)
    text = f"{name} regains {counted(event.amount, 'hit point')}."
    return StoryLine("Healed", text, event.who, amount=event.amount, hp=event.hp)


def _improvised(event: e.Improvised, perspective: Perspective) -> StoryLine:
    rolling = f", and rolls {event.rolls[0].total} on {event.rolls[0].label}" if event.rolls else ""
    text = f"{perspective.name(event.who)} improvises{rolling}: {event.text}"
    return StoryLine("Improvised", text, event.who, said=event.text, rolls=event.rolls)


def _state_changed(event: e.StateChanged, perspective: Perspective) -> StoryLine:
    gained = [each for each in event.conditions if each not in event.was]
    if {"fled", "fallen"} & set(event.was) and OUT_OF_THE_FIGHT.isdisjoint(event.conditions):
        change = "is back in the fight"
    elif gained:
        change = listed(_BECOMES.get(each) or f"is {each.replace('_', ' ')}" for each in gained)
    else:
        lost = [each.replace("_", " ") for each in event.was if each not in event.conditions]
        change = f"is no longer {listed(lost)}"
    text = f"{perspective.name(event.who)} {change}."
    return StoryLine("StateChanged", text, event.who, conditions=event.conditions, key=bool(gained))


def _edited(event: e.Edited[Any], perspective: Perspective) -> StoryLine | None:
    combatant, sight = event.combatant, perspective.sight
    changed = {name: (old, new) for name, old, new in event.changes}
    if GMS_ALONE in changed and not sight.gm:
        del changed[GMS_ALONE]
        if not changed:
            return None
    if "hidden" in changed and not (combatant.hidden and sight.gm):
        if combatant.hidden:  # The last that the public hears of him, so it carries no id.
            was_called = changed["name"][0] if "name" in changed else combatant.name
            return StoryLine("Edited", f"{was_called} drops out of sight.")
        if not sight.gm or len(changed) == 1:
            return StoryLine("Edited", f"{combatant.name} appears!", combatant.id, key=True)
    if not changed or not sight.knows(combatant.id):
        return StoryLine("Edited", f"The GM adjusts {combatant.name}.", combatant.id)
    return StoryLine("Edited", edit_in_words(combatant, changed, perspective), combatant.id, hp=combatant.hp)


def _effect(effect: Effect) -> str:
    bonuses = {"to hit": effect.hit, "damage": effect.damage, "to saving throws": effect.save}
    terms = [f"{value:+} {what}" for what, value in bonuses.items() if value]
    if effect.ac:
        terms.append(f"armour class {abs(effect.ac)} {'better' if effect.ac > 0 else 'worse'}")
    terms += ["helpless"] * effect.helpless + ["until hurt"] * effect.wakes
    if effect.turns is not None:
        terms.append(f"for {counted(effect.turns, 'turn')}")
    if effect.until is not None:
        terms.append(f"to the end of round {effect.until}")
    return f"{effect.name} ({', '.join(terms)})" if terms else effect.name


def _initiative(event: e.InitiativeRolled) -> StoryLine:
    text = f"{'Tie-break' if event.again else 'Initiative'} for {event.side}: {event.face}."
    roll = Roll("Initiative", 6, (event.face,), total=event.face)
    return StoryLine("InitiativeRolled", text, side=event.side, rolls=(roll,))


def _sides_seen(perspective: Perspective) -> set[str]:
    unseen = perspective.sight.unseen
    return {each.side for each in perspective.combatants.values() if each.id not in unseen}


def _order(order: tuple[str, ...], perspective: Perspective) -> str:
    seen = _sides_seen(perspective)
    return f"Turn order: {', then '.join(side for side in order if side in seen) or 'to be seen'}."


def _reordered(event: e.Reordered, perspective: Perspective) -> StoryLine:
    text = _order(event.order, perspective)
    if event.this_round and _order(event.this_round, perspective) != text:
        text += " Each side still has one turn in this round."
    return StoryLine("Reordered", text)


def _skipped(event: e.TurnSkipped, perspective: Perspective) -> StoryLine | None:
    if event.side not in _sides_seen(perspective):
        return None
    text = f"The GM ends the turn for {event.side}." if event.by_gm else f"Nobody in {event.side} can act."
    return StoryLine("TurnSkipped", text, side=event.side)


def _configured(event: e.Configured) -> StoryLine:
    was, now = event.was, event.settings
    sentences = []
    if now.name != was.name:
        sentences.append(f"The fight is now called {now.name}.")
    if now.open_sheets != was.open_sheets:
        sentences.append("Every sheet is open." if now.open_sheets else "The GM's sheets are closed.")
    if now.player_dice != was.player_dice:
        sentences.append(f"Players may {'now' if now.player_dice else 'no longer'} roll their own dice.")
    return StoryLine("Configured", " ".join(sentences) or "The settings stay as they were.")


def _created(event: e.Created, perspective: Perspective) -> StoryLine:
    if parent := event.parent:
        when = f"in round {parent.round}" if parent.round else "before its start"
        return StoryLine("Created", f"This fight branches off {parent.name}, {when}.")
    return StoryLine(
        "Created", f"{event.name} {'branches off another fight' if event.origin else 'is set up'}."
    )


def _undone(event: e.Undone, perspective: Perspective) -> StoryLine | None:
    line = StoryLine("Undone", "The GM takes back the last move.", undone=event.seq, key=True)
    return line if event.noticed or perspective.sight.gm else None


NARRATORS: dict[type, Callable[[Any, Perspective], StoryLine | None]] = {
    **dict.fromkeys(e.GAME_EVENTS, narrate_game_event),
    **dict.fromkeys(e.MEMBERSHIP_EVENTS, narrate_membership_event),
    # The commonest go straight there, since each case that a `match` passes over has its price.
    **dict.fromkeys((e.TurnEnded, e.TurnStarted, e.RoundEnded), lambda event, perspective: None),
    e.Wounded: _wounded,
    e.TurnSkipped: _skipped,
    e.Created: _created,
    e.Undone: _undone,
}
"""By the event's type. Any other is its rule set's to tell."""
