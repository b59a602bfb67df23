"""Chat, whispers, a side's talk, commentary, free rolls and rulings in words."""

import re
from typing import assert_never

from overbear_domain.dice.notation import read_notation
from overbear_domain.dice.roll import Modifier, Roll, nonzero
from overbear_domain.dice.sources import Dice
from overbear_domain.dice.throw import throw
from overbear_domain.fight.decide.seating import player_name
from overbear_domain.fight.decide.sides import linked_side
from overbear_domain.fight.model.commands import Command, FreeRoll, Rule, Say, Talk
from overbear_domain.fight.model.events import Commented, MembershipEvent, Rolled, Ruled, Said
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.seats import COMMENTATOR, GM


def talk(fight: Fight, seat: str, command: Talk, dice: Dice) -> MembershipEvent:
    membership = fight.membership
    speaker = membership.name_of(seat)
    match command:
        case Say():
            if seat == COMMENTATOR:
                if membership.published:
                    raise illegal("The GM has opened the fight to everyone, which ends the commentary.")
                return Commented(command.text)
            if command.side is not None:
                return _to_a_side(fight, seat, command, linked_side(fight, command.side))
            if command.to is None:
                return Said(speaker, command.text)
            listener = "the GM" if command.to == GM else player_name(membership, command.to)
            return Said(speaker, command.text, (seat, command.to), listener)
        case FreeRoll():
            if not command.secret:
                return _free_roll(speaker, command.dice, dice)
            if membership.finished:
                raise illegal("The secret behind secret rolls was revealed when the fight finished.")
            return _free_roll(speaker, command.dice, dice.in_secret(), (seat,))
        case Rule():
            return Ruled(command.text)
        case _:
            assert_never(command)


def check_is_commentary(command: Command) -> None:
    if type(command) is not Say or command.to is not None or command.side is not None:
        raise Refused("forbidden", "A commentator can only speak to the spectators.")


def _to_a_side(fight: Fight, seat: str, command: Say, side: str) -> Said:
    """It is for those who are on the side now. Whoever joins it later does not get it."""
    membership = fight.membership
    if command.to is not None:
        raise invalid("Speak either to one person or to one side.")
    if seat != GM and membership.seat_sides.get(seat) != side:
        raise Refused("forbidden", f"Only the players of {side} can talk in its chat.")
    seats = [each for each, own in membership.seat_sides.items() if own == side]
    return Said(membership.name_of(seat), command.text, tuple(dict.fromkeys([seat, *seats])), side, side)


def _free_roll(speaker: str, text: str, dice: Dice, between: tuple[str, ...] = ()) -> Rolled:
    roll, *further = roll_as_written(text, dice)
    return Rolled(speaker, roll, between, tuple(further))


def roll_as_written(text: str, dice: Dice) -> tuple[Roll, ...]:
    """The roll with the total, and then any further dice that count in it."""
    notation = read_notation(text)
    if not notation.terms:
        raise invalid("Name some dice, such as 2d6+1.")
    thrown = throw(notation, dice)
    words = notation.label[1:-1] if re.fullmatch(r"\([^()]*\)", notation.label) else notation.label
    label = f"{notation} ({words})" if words else str(notation)
    modifiers = thrown.modifiers + nonzero(Modifier("Added", notation.plus, ""))
    roll = Roll(label, thrown.sides, thrown.faces, modifiers=modifiers, total=thrown.total + notation.plus)
    return roll, *thrown.further
