"""Each rule set's commands and events, joined with the common ones."""

from functools import cache
from typing import Any, get_args

import msgspec

from overbear_domain.fight.commands import Command, CommonCommand, Create
from overbear_domain.fight.commit import AnyCommit, Commit, NeedsLaterRelease
from overbear_domain.fight.events import CommonEvent
from overbear_domain.fight.ruleset import Rules
from overbear_domain.refusal import invalid
from overbear_domain.values import Message, parse, quoted, without_nulls


def read_command(rules: Rules, data: Message) -> Command:
    verb = data.get("do")
    kind = _commands(rules).get(verb) if isinstance(verb, str) else None
    if kind is None:
        raise invalid(f"There is no command {quoted(verb)} in {rules.name}.")
    return parse(without_nulls(data, kind), kind, f"`{verb}`")


@cache
def _commands(rules: Rules) -> dict[str, type[Command]]:
    return {kind.__struct_config__.tag: kind for kind in get_args(CommonCommand | rules.commands)}


def check_command_is_known(rules: Rules, commit: AnyCommit) -> None:
    """Replay needs only the events, so it would not notice. Comparing names alone keeps loading quick."""
    command = commit.closed.command
    if (fields := _command_fields(rules).get(command["do"])) is None:
        raise NeedsLaterRelease.having(commit.seq, f"the command {quoted(command['do'])}")
    if not fields.issuperset(command):
        raise NeedsLaterRelease.having(commit.seq, f"the field {quoted(min(command.keys() - fields))}")


@cache
def _command_fields(rules: Rules) -> dict[str, frozenset[str]]:
    kinds = _commands(rules) | {"create": Create}
    return {verb: frozenset({"do", *kind.__struct_encode_fields__}) for verb, kind in kinds.items()}


@cache
def commit_decoder(rules: Rules) -> msgspec.msgpack.Decoder[AnyCommit]:
    common: Any = CommonEvent
    commit: Any = Commit
    return msgspec.msgpack.Decoder(commit[common[rules.fighter] | rules.events])
