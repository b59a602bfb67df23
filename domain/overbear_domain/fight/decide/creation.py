"""A fight's first commit: its rule set, its house rules and, for a fork, where it starts from."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.fight.decide.house_rules import read_house_rules
from overbear_domain.fight.model.apparent_turn import apparent_turn
from overbear_domain.fight.model.commands import Create
from overbear_domain.fight.model.events import Created
from overbear_domain.fight.model.game import AnyGame, Game, Position, Settings
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.sight import public_sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.values import Message, parse, plain


def read_options(rules: Rules, given: Message | str | None) -> Any:
    """House rules from an object or the text of a TOML file. What is left out keeps its default."""
    options = read_house_rules(given, rules.options)
    rules.empty_board(options)
    return options


def create(rules: Rules, command: Create) -> Created:
    options = msgspec.to_builtins(read_options(rules, command.options))
    name = command.name or rules.title
    return Created(
        name,
        plain(options),
        command.origin,
        command.position,
        command.corrections,
        command.prepared,
        command.parent,
    )


def options_of(rules: Rules, created: Created) -> Any:
    return parse(created.options, rules.options, "House rules")


def position_of(rules: Rules, created: Created) -> Position[Any, Any] | None:
    if created.position is None:
        return None
    kind: Any = Position
    position: Position[Any, Any] = parse(created.position, kind[rules.combatant, rules.board], "The position")
    return position


def initial_state(id: str, rules: Rules, created: Created) -> Fight:
    """The fight as its first event leaves it."""
    options = shared_options(options_of(rules, created))
    empty: AnyGame = Game(options, rules.empty_board(options), {}, Settings(created.name))
    game = empty
    if (position := position_of(rules, created)) is not None:
        combatants = {combatant.id: combatant for combatant in position.combatants}
        settings = replace(position.settings, name=created.name)
        game = Game(options, position.board, combatants, settings, position.sides, position.turn)
        game = replace(game, map=position.map)
    game = replace(game, corrections=created.corrections)
    membership = Membership(preparing=created.prepared)
    public, empty_game = public_sight(game, membership), empty if created.prepared else None
    return Fight(id, rules, game, membership, public, origin=created.origin, empty_game=empty_game)


@lru_cache(maxsize=64)
def shared_options(options: Any) -> Any:
    """Fights under equal rules share one copy of the tables."""
    return options


def fork_command(fight: Fight, id: str, name: str | None = None) -> Message:
    """The `create` command of a new fight that starts from this moment. Seats do not carry over."""
    game = fight.game
    round, _ = apparent_turn(game, fight.membership, fight.public)
    combatants = tuple(game.combatants.values())
    position = Position(game.board, combatants, game.settings, game.sides, game.turn, game.map)
    return {
        "do": "create",
        "fight": id,
        "rules": fight.rules.name,
        "name": name or f"What if: {game.settings.name}"[: limits.NAME_LENGTH],
        "options": msgspec.to_builtins(game.options),
        "origin": {"fight": fight.id, "seq": fight.seq, "hash": fight.hash},
        "parent": {"name": fight.game_in(fight.public).settings.name, "round": round},
        "position": msgspec.to_builtins(position, order="sorted"),
        "corrections": list(game.corrections),
        # The set-up may be about to change, for another group.
        "prepared": fight.empty_game is not None and game.turn.side is None,
    }
