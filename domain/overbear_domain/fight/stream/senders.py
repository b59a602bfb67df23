"""What a commit's open part says of the people behind it. The audit holds each commit to the same."""

from overbear_domain.fight.model import commands as c
from overbear_domain.fight.model.state import Fight
from overbear_domain.seats import GM


def is_private(fight: Fight, command: c.Command) -> bool:
    """A whisper, or a move that names a hidden combatant, leaves no open trace of the player who sent it."""
    if fight.own_sights and not fight.public.sees(*_named_in(command)):
        return True
    return is_private_talk(command)


def is_private_talk(command: c.Command) -> bool:
    if type(command) is c.Say:
        return command.to is not None or command.side is not None
    return type(command) is c.FreeRoll and command.secret


def _named_in(command: c.Command) -> list[str]:
    return [getattr(command, "actor", ""), getattr(command, "target", ""), *getattr(command, "allies", ())]


def open_seat(fight: Fight, seat: str, entropy: str | None, is_noticed: bool) -> str | None:
    """A player is named unless his command is private, and anyone else if the public notices his."""
    is_named = entropy is not None if seat in fight.membership.seats else is_noticed
    return seat if is_named else None


def may_witness(fight: Fight, seat: str, entropy: str | None) -> bool:
    """The GM witnesses only players' commands. As the host he could otherwise pick his own dice."""
    return seat in fight.membership.seats or (seat == GM and entropy is not None)
