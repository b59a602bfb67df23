"""A client's plain data into one of the common commands, or one of the rule set's own."""

from functools import cache
from typing import get_args

from overbear_domain.fight.model.commands import Command, CommonCommand, Create
from overbear_domain.fight.model.commit import AnyCommit
from overbear_domain.fight.model.enrolment import FromCampaign
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.log.hash_chain import NeedsLaterRelease
from overbear_domain.refusal import invalid
from overbear_domain.values import Message, parse, quoted, without_nulls


def read_command(rules: Rules, data: Message) -> Command:
    verb = data.get("do")
    kind = _commands(rules).get(verb) if isinstance(verb, str) else None
    if kind is None:
        if not isinstance(verb, str):
            raise invalid("The command does not say what to do.")
        raise invalid(f"There is no command {quoted(verb)} in {rules.title}.")
    return parse(without_nulls(data, kind), kind)


@cache
def _commands(rules: Rules) -> dict[str, type[Command]]:
    return {
        kind.__struct_config__.tag: kind for kind in get_args(CommonCommand | FromCampaign | rules.commands)
    }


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
