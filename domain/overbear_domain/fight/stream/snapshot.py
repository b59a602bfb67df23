"""All that a timeline needs to carry on from one commit, without those before it."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from overbear_domain.fight.decide.creation import shared_options
from overbear_domain.fight.model.game import AnyGame, Game
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.state import Fight
from overbear_domain.log.hash_chain import pack
from overbear_domain.values import Value


class Snapshot(Value):
    fight: Fight
    size: int
    """The bytes of its commits."""
    talk_sizes: dict[str, int]
    id_checksums: bytes
    """Four bytes for each command's id. An id whose checksum is not among them is new."""


class _Packed(Value, array_like=True):
    rules: str
    fight: msgspec.Raw
    """Its type depends on the rule set."""
    size: int
    talk_sizes: dict[str, int]
    id_checksums: bytes


def pack_snapshot(snapshot: Snapshot) -> bytes:
    fight = snapshot.fight
    state = msgspec.Raw(pack(replace(fight, rules=None)))
    return pack(_Packed(fight.rules.name, state, snapshot.size, snapshot.talk_sizes, snapshot.id_checksums))


def unpack_snapshot(packed: bytes, rule_sets: Mapping[str, Rules]) -> Snapshot | None:
    """None if this release cannot read it."""
    try:
        parts = msgspec.msgpack.decode(packed, type=_Packed)
        rules = rule_sets[parts.rules]
        state = _state_decoder(rules).decode(parts.fight)
    except (msgspec.DecodeError, KeyError):
        return None
    game, empty_game = _sharing(state.game), state.empty_game and _sharing(state.empty_game)
    fight = replace(Fight(**asdict(state)), rules=rules, game=game, empty_game=empty_game)
    return Snapshot(fight, parts.size, parts.talk_sizes, parts.id_checksums)


@cache
def _state_decoder(rules: Rules) -> msgspec.msgpack.Decoder[Any]:
    """For a `Fight` with this rule set's own types, less the rule set itself."""
    generic: Any = Game
    game = generic[rules.combatant, rules.board, rules.options]
    fields: Any = [("rules", type(None)), ("game", game), ("empty_game", game | None, None)]
    return msgspec.msgpack.Decoder(msgspec.defstruct("PackedFight", fields, bases=(Fight,)))


def _sharing(game: AnyGame) -> AnyGame:
    return replace(game, options=shared_options(game.options))
