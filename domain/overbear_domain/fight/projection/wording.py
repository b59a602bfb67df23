"""The words for each common event."""

from collections.abc import Callable
from typing import Any, assert_never

from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.combatant import Effect
from overbear_domain.fight.model.membership import GM
from overbear_domain.fight.model.story_line import Line, Witness
from overbear_domain.words import counted, listed

_BECOMES = {
    "down": "goes down",
    "dead": "is killed",
    "got_the_bastard": "is pinned fast: got the bastard",
}


def tell_game_event(event: e.AnyGameEvent[Any], witness: Witness) -> Line | None:
    match event:
        case e.Wounded():
            return _wounded(event, witness)
        case e.TurnEnded() | e.TurnStarted() | e.RoundEnded() | e.TurnsLost():
            return None
        case e.StateChanged():
            return _state_changed(event, witness)
        case e.Passed():
            return Line("Passed", f"{witness.name(event.who)} is done for this turn.", event.who)
        case e.Supported():
            text = f"{witness.name(event.who)} stands ready to help {witness.name(event.target)}."
            return Line("Supported", text, event.who, event.target)
        case e.Healed():
            return _healed(event, witness)
        case e.Added():
            ids = witness.seen(fighter.id for fighter in event.fighters)
            text = f"{witness.names(ids)} {'joins' if len(ids) == 1 else 'join'} the fight."
            return Line("Added", text, others=ids) if ids else None
        case e.Edited():
            return _edited(event, witness)
        case e.Removed():
            return Line("Removed", f"{witness.name(event.who)} leaves the fight.", event.who)
        case e.EffectAdded():
            known = witness.sight.knows(event.who)
            text = f"{witness.name(event.who)} is under {_effect(event.effect) if known else 'an effect'}."
            return Line("EffectAdded", text, event.who)
        case e.EffectEnded():
            text = f"{event.name} ends for {witness.name(event.who)}."
            return Line("EffectEnded", text, event.who) if witness.sight.knows(event.who) else None
        case e.InitiativeRolled():
            return _initiative(event) if witness.sight.gm or not event.secret else None
        case e.Started():
            return Line("Started", f"The fight begins. {_order(event.order, witness)}", key=True)
        case e.Reordered():
            return Line("Reordered", _order(event.order, witness))
        case e.TurnSkipped():
            return _skipped(event, witness)
        case e.Stalled():
            return Line("Stalled", "Nobody can act. The fight waits for the GM.") if event.stalled else None
        case e.Configured():
            return _configured(event)
        case _:
            assert_never(event)


def _wounded(event: e.Wounded, witness: Witness) -> Line:
    sight, who = witness.sight, event.who
    return Line(
        "Wounded",
        f"{witness.name(who)} takes {event.amount} damage.",
        who,
        by=None if event.by in sight.unseen else event.by,
        amount=event.amount,
        hp=None if who in sight.closed else event.hp,
        rolls=sight.rolls(*event.rolls),
    )


def _healed(event: e.Healed, witness: Witness) -> Line:
    name = witness.name(event.who)
    if not witness.sight.knows(
        event.who
    ):  # The amount stops at full health, so it would tell how far that was.
        return Line("Healed", f"{name} is healed.", event.who)
    text = f"{name} regains {counted(event.amount, 'hit point')}."
    return Line("Healed", text, event.who, amount=event.amount, hp=event.hp)


def _state_changed(event: e.StateChanged, witness: Witness) -> Line:
    gained = [each for each in event.conditions if each not in event.was]
    if gained:
        change = listed(_BECOMES.get(each) or f"is {each.replace('_', ' ')}" for each in gained)
    else:
        lost = [each.replace("_", " ") for each in event.was if each not in event.conditions]
        change = f"is no longer {listed(lost)}"
    text = f"{witness.name(event.who)} {change}."
    return Line("StateChanged", text, event.who, conditions=event.conditions, key=bool(gained))


def _edited(event: e.Edited[Any], witness: Witness) -> Line:
    fighter, sight = event.fighter, witness.sight
    changed = {name: (old, new) for name, old, new in event.changes}
    if "hidden" in changed and not (fighter.hidden and sight.gm):
        if fighter.hidden:  # The last that the public hears of him, so it carries no id.
            was_called = changed["name"][0] if "name" in changed else fighter.name
            return Line("Edited", f"{was_called} drops out of sight.")
        if not sight.gm or len(changed) == 1:
            return Line("Edited", f"{fighter.name} appears!", fighter.id, key=True)
    if not changed or not sight.knows(fighter.id):
        return Line("Edited", f"The GM adjusts {fighter.name}.", fighter.id)
    # Old values were perhaps secret, and lists may name the hidden.
    details = ", ".join(_change(name, old, new, sight.gm) for name, (old, new) in changed.items())
    return Line("Edited", f"The GM changes {fighter.name}: {details}.", fighter.id, hp=fighter.hp)


def _change(name: str, old: object, new: object, in_full: bool) -> str:
    name = name.replace("_", " ")
    if in_full:
        return f"{name} from {_shown(old)} to {_shown(new)}"
    return f"{name} to {_shown(new)}" if isinstance(new, int | float) else name


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None or value == "" else str(value)


def _effect(effect: Effect) -> str:
    terms = [
        f"{value:+} {what}" for value, what in ((effect.hit, "to hit"), (effect.damage, "damage")) if value
    ]
    if effect.until is not None:
        terms.append(f"to the end of round {effect.until}")
    return f"{effect.name} ({', '.join(terms)})" if terms else effect.name


def _initiative(event: e.InitiativeRolled) -> Line:
    text = f"{'Tie-break' if event.again else 'Initiative'} for {event.side}: {event.face}."
    roll = Roll("Initiative", 6, (event.face,), total=event.face)
    return Line("InitiativeRolled", text, side=event.side, rolls=(roll,))


def _sides_seen(witness: Witness) -> set[str]:
    return {fighter.side for fighter in witness.cast.values() if witness.sight.sees(fighter.id)}


def _order(order: tuple[str, ...], witness: Witness) -> str:
    seen = _sides_seen(witness)
    return f"Turn order: {', then '.join(side for side in order if side in seen) or 'to be seen'}."


def _skipped(event: e.TurnSkipped, witness: Witness) -> Line | None:
    if event.side not in _sides_seen(witness):
        return None
    text = f"The GM ends the turn for {event.side}." if event.by_gm else f"Nobody in {event.side} can act."
    return Line("TurnSkipped", text, side=event.side)


def _configured(event: e.Configured) -> Line:
    was, now = event.was, event.settings
    sentences = []
    if now.name != was.name:
        sentences.append(f"The fight is now called {now.name}.")
    if now.open_sheets != was.open_sheets:
        sentences.append("Every sheet is open." if now.open_sheets else "The GM's sheets are closed.")
    if now.player_dice != was.player_dice:
        sentences.append(f"Players may {'now' if now.player_dice else 'no longer'} roll their own dice.")
    return Line("Configured", " ".join(sentences) or "The settings stay as they were.")


def tell_ledger_event(event: e.AnyLedgerEvent, witness: Witness) -> Line | None:
    match event:
        case e.Said() | e.Rolled():
            overheard = not event.between or witness.sight.gm or witness.seat in event.between
            return _talk(event) if overheard else None
        case e.Ruled():
            return Line("Ruled", f"The GM rules: {event.text}", speaker="GM", said=event.text, key=True)
        case e.Seated():
            return Line("Seated", f"{event.name} takes a seat.")
        case e.Unseated():
            return Line("Unseated", f"{event.name} leaves the table.")
        case e.Assigned():
            ids = witness.seen(event.ids)
            player = "the GM" if event.seat == GM else event.name
            text = f"{witness.names(ids)} will be played by {player}."
            return Line("Assigned", text, others=ids) if ids else None
        case e.Offered():
            ids = witness.seen(event.ids)
            text = f"Players can {'now' if event.offered else 'no longer'} pick {witness.names(ids)}."
            return Line("Offered", text, others=ids) if ids else None
        case e.Reissued():
            return Line("Reissued", f"The GM replaces {event.whose}.")
        case e.Rechained():
            return Line("Rechained", f"The dice start on a new chain ({event.reason}).")
        case e.Finished():
            return Line("Finished", "The fight is over.", key=True)
        case e.Published():
            return Line("Published", "The GM opens the whole fight, secrets and all, to everyone.")
        case _:
            assert_never(event)


def _talk(event: e.Said | e.Rolled) -> Line:
    speaker, secret = event.speaker, bool(event.between)
    if isinstance(event, e.Rolled):
        text = f"{speaker} rolls {event.roll.label}{' in secret' if secret else ''}: {event.roll.total}."
        return Line("Rolled", text, speaker=speaker, rolls=(event.roll,), secret=secret)
    text = f"{speaker} whispers to {event.listener}: {event.text}" if secret else f"{speaker}: {event.text}"
    return Line("Said", text, speaker=speaker, said=event.text, to=event.listener, secret=secret)


def _created(event: e.Created, witness: Witness) -> Line:
    return Line("Created", f"{event.name} {'branches off another fight' if event.origin else 'is set up'}.")


def _undone(event: e.Undone, witness: Witness) -> Line | None:
    line = Line("Undone", "The GM takes back the last move.", undone=event.seq, key=True)
    return line if event.noticed or witness.sight.gm else None


TELLERS: dict[type, Callable[[Any, Witness], Line | None]] = {
    **dict.fromkeys(e.GAME_EVENTS, tell_game_event),
    **dict.fromkeys(e.LEDGER_EVENTS, tell_ledger_event),
    e.Created: _created,
    e.Undone: _undone,
}
"""By the event's type. Any other is its rule set's to tell."""
