"""Each step as an update for each audience. Filtering comes before the diff, so a patch cannot leak."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from overbear_domain.fight.choices import Choices, choices, in_turn
from overbear_domain.fight.ledger import GM
from overbear_domain.fight.line import Line
from overbear_domain.fight.narration import confidants
from overbear_domain.fight.patch import Patch, diff, pointer
from overbear_domain.fight.sight import GM_SIGHT, Sight, Viewer
from overbear_domain.fight.state import Fight
from overbear_domain.fight.step import Step
from overbear_domain.fight.view import show_combatant, show_table, show_turn, view
from overbear_domain.values import Message, Value


class Update(Struct, frozen=True, gc=False, tag="update"):
    seq: int
    hash: str
    time: int
    events: tuple[Line, ...]
    patch: Patch


class Updates(Value):
    gm: Update
    public: Update
    """For spectators, and for every player who is not in `seats`."""
    seats: dict[str, Update]
    """For the players whose choices changed, or who were whispered to."""

    def of(self, viewer: Viewer) -> Update:
        return self.gm if viewer.role == "gm" else self.seats.get(viewer.seat or "", self.public)


class Picture:
    """The view of the GM or of the public, without choices. What kept its identity is not drawn again."""

    def __init__(self, fight: Fight, gm: bool) -> None:
        self._gm = gm
        self._fight = fight
        sight = self._sight(fight)
        self._table = show_table(fight, sight)
        self._turn = show_turn(fight, sight)
        self._board = fight.rules.show_board(fight.game.options, fight.game.board, sight)
        self._combatants = self._everyone(fight, sight)

    def _sight(self, fight: Fight) -> Sight:
        return GM_SIGHT if self._gm else fight.public

    def _everyone(self, fight: Fight, sight: Sight) -> dict[str, Message]:
        return {each.id: show_combatant(fight, each, sight) for each in sight.everyone(fight.game)}

    def advance(self, fight: Fight) -> Patch:
        before, self._fight = self._fight, fight
        was, game, sight = before.game, fight.game, self._sight(fight)
        patch: Patch = []
        recast = (
            fight.public is not before.public
            or fight.ledger is not before.ledger
            or game.fighters.keys() != was.fighters.keys()
        )
        if recast:
            combatants, self._combatants = self._combatants, self._everyone(fight, sight)
            diff(combatants, self._combatants, "/combatants", patch)
        standing_changed = recast or self._redraw_changed(before, fight, sight, patch)
        if standing_changed or game.settings is not was.settings or game.turn.order is not was.turn.order:
            table, self._table = self._table, show_table(fight, sight)
            diff(table, self._table, "", patch)
        if recast or game.board is not was.board:
            board, self._board = self._board, fight.rules.show_board(game.options, game.board, sight)
            diff(board, self._board, "/board", patch)
        if (turn := show_turn(fight, sight)) != self._turn:
            diff(self._turn, turn, "", patch)
            self._turn = turn
        return patch

    def _redraw_changed(self, before: Fight, fight: Fight, sight: Sight, patch: Patch) -> bool:
        """Says whether anyone's side or conditions changed, which the table's part rests on."""
        earlier, standing_changed = before.game.fighters, fight.game.sides is not before.game.sides
        for id, fighter in fight.game.fighters.items():
            if fighter is not (was := earlier[id]) and id not in sight.unseen:
                shown = show_combatant(fight, fighter, sight)
                diff(self._combatants[id], shown, f"/combatants/{pointer(id)}", patch)
                self._combatants[id] = shown
                standing_changed |= fighter.conditions is not was.conditions
        return standing_changed


class Projection:
    """Follows a live fight, and gives each step's update for everyone at the table."""

    def __init__(self, fight: Fight) -> None:
        self._gm = Picture(fight, gm=True)
        self._public = Picture(fight, gm=False)
        self._gm_choices = choices(fight, GM)
        self._seat_choices = _players_choices(fight)

    def advance(self, step: Step) -> Updates:
        fight, commit, story = step.after, step.commit, step.story()
        seq, hash, time = commit.seq, commit.hash, commit.open.time
        gm_patch, gm_choices = self._gm.advance(fight), choices(fight, GM)
        diff(self._gm_choices, gm_choices, "/choices", gm_patch)
        public = Update(seq, hash, time, commit.open.told, self._public.advance(fight))
        earlier, later = self._seat_choices, _players_choices(fight)
        self._gm_choices, self._seat_choices = gm_choices, later
        seats = {}
        if earlier != later:
            for seat in earlier | later:
                own: Patch = []
                diff(earlier.get(seat, {}), later.get(seat, {}), "/choices", own)
                if own:
                    seats[seat] = Update(seq, hash, time, public.events, public.patch + own)
        for seat in confidants(commit.closed.events):
            seats[seat] = Update(seq, hash, time, story.for_public(seat), public.patch)
        return Updates(Update(seq, hash, time, story.for_gm(), gm_patch), public, seats)


def _players_choices(fight: Fight) -> dict[str, Choices]:
    owners, seats = fight.ledger.owners, fight.ledger.seats
    playing = {seat for each in in_turn(fight) if (seat := owners.get(each.id)) in seats} if owners else ()
    return {seat: choices(fight, seat) for seat in playing}


def past_updates(steps: Iterable[Step], viewer: Viewer) -> Iterator[Update]:
    """The updates as that viewer got them live, less the choices."""
    picture = None
    for step in steps:
        commit = step.commit
        if commit.seq == 1:
            patch: Patch = []
            diff({}, view(step.after, viewer, live=False), "", patch)
        else:
            picture = picture or Picture(step.before, viewer.role == "gm")
            patch = picture.advance(step.after)
        if viewer.role == "gm":
            events = step.story().for_gm()
        elif viewer.seat in confidants(commit.closed.events):
            events = step.story().for_public(viewer.seat)
        else:
            events = commit.open.told
        yield Update(commit.seq, commit.hash, commit.open.time, events, patch)


def looking_back(fight: Fight, viewer: Viewer) -> Viewer:
    """Whose eyes a viewer has for the past: his own, until the GM opens the finished fight to everyone."""
    return Viewer("gm", GM) if fight.ledger.published else viewer
