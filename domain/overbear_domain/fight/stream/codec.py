"""Each rule set's commands and events, joined with the common ones."""

from functools import cache
from typing import Any, get_args

import msgspec

from overbear_domain.fight.model.commands import Command, CommonCommand
from overbear_domain.fight.model.commit import AnyCommit, Commit
from overbear_domain.fight.model.events import CommonEvent
from overbear_domain.fight.model.ruleset import Rules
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


@cache
def commit_decoder(rules: Rules) -> msgspec.msgpack.Decoder[AnyCommit]:
    common: Any = CommonEvent
    commit: Any = Commit
    return msgspec.msgpack.Decoder(commit[common[rules.combatant] | rules.events])
