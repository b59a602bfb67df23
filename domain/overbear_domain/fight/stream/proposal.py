"""From a command to the commit that is proposed for it, in stages. No stage changes the fight."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.dice.chain import Pledge
from overbear_domain.dice.secret import DiceSecret, ServerDice
from overbear_domain.dice.sources import Dice, OutOfDice, TypedDice
from overbear_domain.fight.decide.creation import create, initial_state
from overbear_domain.fight.decide.dispatch import begin, decide, no_history
from overbear_domain.fight.decide.execution import Execution
from overbear_domain.fight.decide.parsing import read_command
from overbear_domain.fight.decide.turns import pass_turn
from overbear_domain.fight.model import commands as c
from overbear_domain.fight.model.apparent_turn import apparent_turn
from overbear_domain.fight.model.commit import (
    FORMAT,
    REVISION,
    VIEW_EDITION,
    Closed,
    Commit,
    Header,
    Open,
    Step,
)
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.state import Fight, StateAt
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.changes import changes
from overbear_domain.fight.projection.narration import Story
from overbear_domain.fight.projection.view import view
from overbear_domain.fight.stream.budgets import check_budgets
from overbear_domain.fight.stream.replay import committed
from overbear_domain.fight.stream.senders import is_private, is_private_talk, may_witness, open_seat
from overbear_domain.log.envelope import CommandEnvelope, Stamp
from overbear_domain.log.hash_chain import hash_of, pack, seal_of
from overbear_domain.log.witnessing import Witnessed, command_hash, digest_of
from overbear_domain.patch import Patch, diff
from overbear_domain.refusal import Refused
from overbear_domain.seats import GM, SPECTATOR, THE_GM, Viewer
from overbear_domain.values import Value


class Stream(Value):
    """The stream that a commit is proposed for, as it stands."""

    fight: Fight
    state_at: StateAt
    size: int
    """The bytes of its commits so far."""
    talk_sizes: Mapping[str, int] = {}
    """Of those, the bytes of each seat's talk."""


@dataclass(slots=True, eq=False)
class Proposal:
    """The work record of one command. Each of `PROPOSAL_STAGES` fills in its own fields."""

    stream: Stream
    envelope: CommandEnvelope
    stamp: Stamp
    secret: DiceSecret
    # read
    command: c.Command = field(init=False)
    entropy: str | None = None
    # execute
    execution: Execution = field(init=False)
    action: Iterable[Event] | None = None
    drawn: ServerDice | None = None
    witnessed: Witnessed | None = None
    typed: bool = False
    secrets_drawn: bool = False
    pledge: Pledge | None = None
    veils: tuple[str, ...] = ()
    # narrate
    after: Fight = field(init=False)
    told: tuple[StoryLine, ...] = field(init=False)
    gm_told: tuple[StoryLine, ...] | None = None
    with_figures: bool = False
    # show
    patch: Patch = field(init=False)
    gm_patch: Patch = field(init=False)
    # seal
    step: Step = field(init=False)


def read(proposal: Proposal) -> None:
    """Parses the command, and checks what came with it."""
    fight, envelope = proposal.stream.fight, proposal.envelope
    proposal.command = command = read_command(fight.rules, envelope.command)
    _check_envelope(fight, envelope, command)
    if envelope.seat in fight.membership.seats and not is_private(fight, command):
        proposal.entropy = envelope.id


def execute(proposal: Proposal) -> None:
    """Decides the command's events, with the dice that were typed or else with the server's.

    An action with the server's dice is the usual command and a long one, so the next three stages finish it.
    """
    fight, state_at = proposal.stream.fight, proposal.stream.state_at
    envelope, command, secret = proposal.envelope, proposal.command, proposal.secret
    draws = fight.draws.stirred(proposal.entropy) if proposal.entropy else fight.draws
    if envelope.rolls is None:
        proposal.witnessed = witnessed = _witnessed(proposal) if proposal.stamp.witnesses else None
        proposal.drawn = drawn = ServerDice(secret, fight.id, draws, witnessed.entropy if witnessed else None)
        proposal.execution = begin(fight, envelope.seat, command, Dice(drawn.roll), state_at, envelope.id)
        proposal.action = proposal.execution.action
    else:
        # To ask a player for a hidden foe's dice would tell him that one is there.
        typed = TypedDice(
            envelope.rolls, ServerDice(secret, fight.id, draws).roll if proposal.entropy else None
        )
        try:
            proposal.execution = decide(fight, envelope.seat, command, Dice(typed), state_at, envelope.id)
        except OutOfDice as wanted:
            raise wanted.naming(lambda id: _name_shown(fight, envelope.seat, id)) from None
        typed.check_all_used()
        proposal.typed = bool(envelope.rolls)
        proposal.secrets_drawn = proposal.typed and len(proposal.execution.dice.rolled) > len(envelope.rolls)
    if type(command) is c.Rechain:
        proposal.pledge = secret.pledge(_nonce(proposal.stamp))
    elif type(command) is c.Finish:
        proposal.veils = secret.veils(fight.draws)


def roll_action(proposal: Proposal) -> None:
    if proposal.action is not None:
        proposal.action = list(proposal.action)


def apply_action(proposal: Proposal) -> None:
    if proposal.action is not None:
        proposal.execution.run(proposal.action)


def end_action(proposal: Proposal) -> None:
    if proposal.action is not None:
        pass_turn(proposal.execution)


def narrate(proposal: Proposal) -> None:
    """Tells the events, since the commit's hash covers what a spectator and the GM read."""
    execution, sender = proposal.execution, proposal.envelope.seat
    after = execution.state()
    # Private talk never brings a whole view. Its closed part goes to a player, and not to a referee.
    if after.view_edition != VIEW_EDITION and not is_private_talk(proposal.command):
        after = replace(after, view_edition=VIEW_EDITION)
    story = Story(
        execution.before,
        after,
        execution.events,
        sender,
        execution.gms_hand,
        proposal.typed,
        proposal.secrets_drawn,
    )
    proposal.told = told = story.for_public()
    proposal.after = replace(after, latest=execution.latest(bool(told), sender))
    if story.differs_only_in_figures():
        proposal.with_figures = bool(after.public.closed)
    elif after.view_edition and (gm_told := story.for_gm()) != told:
        proposal.gm_told = gm_told


def show(proposal: Proposal) -> None:
    """Works out what changes in their views, which the hash covers too."""
    before, after = proposal.stream.fight, proposal.after
    if before.view_edition == after.view_edition:
        proposal.gm_patch, proposal.patch = changes(before, after)
    else:
        proposal.gm_patch, proposal.patch = _whole_view(after, THE_GM), _whole_view(after, SPECTATOR)


def seal(proposal: Proposal) -> None:
    """Hashes and packs the commit, and checks that the fight has room for it."""
    after, before = proposal.after, proposal.stream.fight
    opened, closed = _open_part(proposal), _closed_part(proposal)
    hash = hash_of(after.seq, before.hash, opened, seal_of(closed))
    commit = Commit(after.seq, before.hash, hash, opened, closed)
    packed = pack(commit)
    proposal.step = Step(before, committed(before, after, after.latest, commit), commit, packed)
    check_budgets(proposal.step, proposal.command, proposal.stream.size, proposal.stream.talk_sizes)


_DECIDING = (read, execute, roll_action, apply_action, end_action)
_RECORDING = (narrate, show, seal)

PROPOSAL_STAGES: tuple[Callable[[Proposal], None], ...] = (*_DECIDING, *_RECORDING)
"""Any of them may raise `Refused`."""


def first_step(
    rules: Rules, command: c.Create, envelope: CommandEnvelope, stamp: Stamp, secret: DiceSecret
) -> Step:
    """A fight's first commit, which has no earlier state to be decided on. Raises `Refused`."""
    created = create(rules, command)
    fight = initial_state(command.fight, rules, created)
    proposal = Proposal(Stream(fight, no_history, size=0), envelope, stamp, secret)
    proposal.command = command
    proposal.execution = Execution(fight, no_history, Dice(TypedDice(())))
    proposal.execution.apply(created)
    proposal.pledge = secret.pledge(_nonce(stamp))
    for stage in _RECORDING:
        stage(proposal)
    return proposal.step


def _nonce(stamp: Stamp) -> str:
    """Public, so it must not give the salt away."""
    return seal_of(["nonce", stamp.salt])[:32]


def _witnessed(proposal: Proposal) -> Witnessed | None:
    fight, envelope, stamp = proposal.stream.fight, proposal.envelope, proposal.stamp
    witnesses = tuple(each for each in stamp.witnesses if may_witness(fight, each.seat, proposal.entropy))
    if not witnesses:
        return None
    command = command_hash(stamp.salt, envelope.seat, envelope.id, envelope.command)
    seat = open_seat(fight, envelope.seat, proposal.entropy, is_noticed=True)
    digest = digest_of(fight.seq + 1, fight.hash, seat, proposal.entropy, command, witnesses)
    return Witnessed(digest, command, witnesses)


def _whole_view(fight: Fight, viewer: Viewer) -> Patch:
    patch: Patch = []
    diff({}, view(fight, viewer, live=False), "", patch)
    return patch


def _check_envelope(fight: Fight, envelope: CommandEnvelope, command: c.Command) -> None:
    if envelope.rolls is not None:
        if envelope.seat != GM and not fight.game_in(fight.public).settings.player_dice:
            raise Refused("forbidden", "The GM has not allowed players to roll their own dice.")
        if len(envelope.rolls) > limits.TYPED_DICE:
            raise Refused("limit", f"A command takes {limits.TYPED_DICE:,} typed dice at most.")
    if envelope.seen is not None:
        changed = fight.latest.changed if envelope.seat == GM else fight.latest.noticed
        if not changed <= envelope.seen <= fight.seq:
            raise Refused("stale", "The fight has moved on since you chose that. Look again.")
    if envelope.turn is not None and envelope.turn != _turn_shown(fight, envelope.seat):
        raise Refused("stale", "That turn is over, so the move was not made.")


def _name_shown(fight: Fight, seat: str, id: str) -> str:
    return fight.game.combatants[id].name if fight.sight_from(seat).sees(id) else "someone"


def _turn_shown(fight: Fight, seat: str) -> tuple[int, str | None]:
    """Not the true turn, or a refusal would tell a player that a hidden side has come or gone."""
    return apparent_turn(fight.game, fight.membership, fight.sight_from(seat))


def _open_part(proposal: Proposal) -> Open:
    fight, draw = proposal.stream.fight, proposal.drawn.draw if proposal.drawn else None
    dice = tuple([(sides, face) for sides, face, secret in proposal.execution.dice.rolled if not secret])
    return Open(
        time=proposal.stamp.time,
        header=None if fight.seq else Header(fight.id, FORMAT, fight.rules.name),
        seat=open_seat(fight, proposal.envelope.seat, proposal.entropy, bool(proposal.told or dice)),
        entropy=proposal.entropy,
        pledge=proposal.pledge,
        draw=draw,
        witnessed=proposal.witnessed if draw else None,
        dice=dice,
        typed=proposal.typed and bool(dice),
        veils=proposal.veils,
        told=proposal.told,
        patch=proposal.patch,
        view=0 if fight.view_edition == proposal.after.view_edition else VIEW_EDITION,
    )


def _closed_part(proposal: Proposal) -> Closed[Event]:
    execution, envelope = proposal.execution, proposal.envelope
    gm_patch, shared = proposal.gm_patch, len(proposal.patch)
    begins_alike = gm_patch[:shared] == proposal.patch
    return Closed(
        salt=proposal.stamp.salt,
        seat=envelope.seat,
        id=envelope.id,
        revision=REVISION,
        command=envelope.command,
        events=tuple(execution.events),
        dice=tuple(execution.dice.rolled),
        typed=proposal.typed,
        secrets_drawn=proposal.secrets_drawn,
        gms_hand=execution.gms_hand,
        told=proposal.gm_told,
        with_figures=proposal.with_figures,
        patch=None if begins_alike else gm_patch,
        further_patch=gm_patch[shared:] if begins_alike else [],
    )
