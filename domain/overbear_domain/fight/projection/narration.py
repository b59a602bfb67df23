"""Telling a commit to each audience."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from overbear_domain.fight.decide.preparation import is_behind_the_screen
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.apparent_turn import apparent_turn, victor
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.fight.model.story_line import Perspective, StoryLine
from overbear_domain.fight.projection.common_lines import NARRATORS
from overbear_domain.fight.projection.disclosure import disclosure
from overbear_domain.seats import COMMENTARY, GM
from overbear_domain.values import Value

_MAY_DECIDE = frozenset({e.StateChanged, e.Removed, e.Edited, e.Started})
_TOLD_TO_THE_WAITING = frozenset(
    {e.Created, e.Seated, e.Unseated, e.Expelled, e.SeatAsked, e.SeatReturned, e.Rechained, e.Finished}
    | {e.DeviceNoted, e.Commented}
)
_ALREADY_SEEN = "Players and spectators have already seen this combatant, who stays in their log and replay."


class Story(Value):
    """One commit's events, between the states before and after it."""

    before: Fight
    after: Fight
    events: Sequence[Any]
    sender: str
    gms_hand: bool
    typed: bool
    secrets_drawn: bool
    """Whether the server rolled the secret dice, though the open ones were typed."""

    def for_public(self, seat: str | None = None) -> tuple[StoryLine, ...]:
        """With a seat, its own whispers too."""
        lines = self._tell(self.events, self._perspective(None, seat))
        return self._finish(lines, self.before.public, self.after.public)

    def differs_only_in_figures(self) -> bool:
        """Whether `for_gm` is sure to be `for_public`, `with_figures`."""
        sight = self.after.public
        return (
            sight is self.before.public
            and not (sight.unseen or sight.waiting)
            and self.after.rules.all_told_alike.issuperset(map(type, self.events))
        )

    def for_player(self, seat: str, told: tuple[StoryLine, ...] = ()) -> tuple[StoryLine, ...]:
        """With his whispers, and with what he alone of the players knows of his own hidden combatants.

        `told` saves telling the public's lines again, where the caller has them in this release's words.
        """
        before, after, events = self.before, self.after, self.events
        if seat not in before.own_sights and seat not in after.own_sights:
            return self.for_public(seat)
        if type(events[0]) is e.Undone and _played_from(seat, before) != _played_from(seat, after):
            events = [replace(events[0], noticed=True)]
        own = replace(self, before=before.seen_from(seat), after=after.seen_from(seat), events=events)
        shared = set(told or self.for_public(seat))
        return tuple(line if line in shared else replace(line, secret=True) for line in own.for_public(seat))

    def for_gm(self, seat: str | None = GM) -> tuple[StoryLine, ...]:
        """With another seat, as that one is told a published fight: without the whispers of others."""
        perspective = self._perspective(GM_SIGHT, seat)
        if self.after.public.unseen or self.before.public.unseen or self.after.public.waiting:
            lines = self._tell_marking_secrets(perspective, self._perspective(None))
            if self._hides_someone_seen():
                lines[0] = replace(lines[0], text=f"{lines[0].text} {_ALREADY_SEEN}")
        else:
            lines = self._tell(self.events, perspective)
        return self._finish(lines, GM_SIGHT, GM_SIGHT)

    def _hides_someone_seen(self) -> bool:
        first = self.events[0]
        return (
            type(first) is e.Edited and first.combatant.hidden and self.before.public.sees(first.combatant.id)
        )

    def _perspective(self, sight: Sight | None, seat: str | None = None) -> Perspective:
        """With no sight given, one of the public. Whoever is removed is told of as he was before."""
        before, after = self.before, self.after
        if type(self.events[0]) is e.Removed:
            return Perspective(before.game.combatants | after.game.combatants, sight or before.public, seat)
        return Perspective(after.game.combatants, sight or after.public, seat)

    def _tell(self, events: Sequence[Any], perspective: Perspective) -> list[StoryLine]:
        narrate, unseen = self.after.rules.narrate, perspective.sight.unseen
        if perspective.sight.waiting:
            events = [event for event in events if self._reaches_the_waiting(event)]
        lines = []
        for event in events:
            line = NARRATORS.get(type(event), narrate)(event, perspective)
            if line and (not unseen or unseen.isdisjoint((line.who, line.target, line.by, *line.others))):
                lines.append(line)
        return lines

    def _reaches_the_waiting(self, event: e.Event) -> bool:
        """Guests may talk while they wait. Of the GM's words they get only a whisper, which names its ear."""
        if isinstance(event, e.Said) and event.between:
            return True
        if isinstance(event, e.Said | e.Rolled):
            return not is_behind_the_screen(self.before, self.sender)
        return type(event) in _TOLD_TO_THE_WAITING

    def _tell_marking_secrets(self, gm: Perspective, public: Perspective) -> list[StoryLine]:
        has_secrets = public.sight.unseen or public.sight.waiting
        return [
            replace(line, secret=True) if has_secrets and not self._tell([event], public) else line
            for event in self.events
            for line in self._tell([event], gm)
        ]

    def _has_typed_dice(self, line: StoryLine) -> bool:
        """Of a typed command's line. Any roll that involves someone hidden is a secret one."""
        if not self.secrets_drawn:
            return bool(line.rolls)
        hidden = {each.id for each in self.before.game.combatants.values() if each.hidden}
        return not line.secret and any(hidden.isdisjoint(roll.of) for roll in line.rolls)

    def _finish(self, lines: list[StoryLine], sight_before: Sight, sight: Sight) -> tuple[StoryLine, ...]:
        """Marks the lines, then tells what the viewer can see has come of them."""
        if type(self.events[-1]) is e.Opened:
            lines = [lines[-1], *lines[:-1]]
        if self.gms_hand:
            lines = [replace(line, gm=True) for line in lines]
        if self.typed:
            lines = [replace(line, typed=True) if self._has_typed_dice(line) else line for line in lines]
        before, after = self.before, self.after
        if not _MAY_DECIDE.isdisjoint(map(type, self.events)):
            side = victor(after.game, sight)
            if side is not None and side != victor(before.game, sight_before):
                lines.append(StoryLine("Decided", f"Only {side} can still fight.", side=side, key=True))
        if after.game.turn is not before.game.turn or sight is not sight_before:
            round, side = apparent_turn(after.game, after.membership, sight)
            was = apparent_turn(before.game, before.membership, sight_before)
            if side is not None and (round, side) != was:
                text = f"Round {round}: {side} to act."
                lines.append(StoryLine("TurnStarted", text, round=round, side=side))
        # The first release, whose commits name no edition of the view, told no such line.
        if type(self.events[0]) is e.Finished and after.view_edition:
            lines += _declaration(after, sight)
            if after.secret_tally.acts:
                lines.append(disclosure(after.secret_tally.acts))
        return tuple(lines)


def _declaration(fight: Fight, sight: Sight) -> list[StoryLine]:
    """The GM's result, beside the board's."""
    if (declared := fight.membership.declared) is None:
        return []
    on_the_board = victor(fight.game, sight)
    board = (
        f"On the board, only {on_the_board} can still fight"
        if on_the_board
        else "On the board, nobody has won"
    )
    text = f"The GM declares {declared.words}. {board}."
    return [StoryLine("Declared", text, side=declared.victor, gm=True, key=True)]


def _played_from(seat: str, fight: Fight) -> list[Combatant]:
    return [each for each in fight.game.combatants.values() if fight.membership.controls(seat, each.id)]


def story_of(step: Step) -> Story:
    closed = step.commit.closed
    return Story(
        step.before,
        step.after,
        closed.events,
        closed.seat,
        closed.gms_hand,
        closed.typed,
        closed.secrets_drawn,
    )


def private_seats(step: Step) -> tuple[str, ...]:
    """The seats that may be told or shown more of this step than the public is."""
    first = step.commit.closed.events[0]
    if type(first) is e.Said or type(first) is e.Rolled:
        return first.between
    if type(first) is e.Commented:
        return COMMENTARY
    before, after = step.before.own_sights, step.after.own_sights
    return tuple(before | after) if before or after else ()
