"""Adding, editing and resting the party."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from overbear_domain.campaign import limits
from overbear_domain.campaign.model import commands as c
from overbear_domain.campaign.model import events as e
from overbear_domain.campaign.model.character import Character
from overbear_domain.campaign.model.state import Campaign
from overbear_domain.campaign.sheets import NO_RULES, POWERS, check, sheet_of, split, table_of, uses_of
from overbear_domain.fight.decide import sheets
from overbear_domain.fight.model import commands as fight
from overbear_domain.fight.model.combatant import GMS_ALONE
from overbear_domain.limits import NAME_LENGTH
from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.seats import GM
from overbear_domain.values import Message, quoted, without_inner_nulls

SIDE = "party"
_GMS_FIELDS = frozenset({GMS_ALONE, "side", "open", "hidden"})


def change_party(campaign: Campaign, seat: str, command: c.PartyCommand) -> e.PartyEvent:
    match command:
        case fight.Add():
            return _add(campaign, command.combatants)
        case fight.Edit():
            return _edit(campaign, seat, command)
        case fight.Remove():
            return e.CharacterLeft(_at_home(campaign, command.actor).common.id)
        case fight.Dispel():
            return _dispel(_at_home(campaign, command.actor), command.name)
        case c.Rest():
            return _rest(campaign, command)
        case _:
            assert_never(command)


def check_room(size: int) -> None:
    if size > limits.PARTY:
        raise Refused("limit", f"A party has {limits.PARTY} characters at most.")


def _at_home(campaign: Campaign, id: str) -> Character:
    """While he is in a fight, its copy of his sheet is the one that will count."""
    character = campaign.character(id)
    if campaign.is_away(id):
        raise illegal(
            f"{character.common.name} is in a fight. Until it is finished, his sheet is kept there."
        )
    return character


def _add(campaign: Campaign, given: Sequence[Message]) -> e.CharactersJoined:
    check_room(len(campaign.party) + len(given))
    parts = [
        split(without_inner_nulls(sheet), _subject(sheet, place)) for place, sheet in enumerate(given, 1)
    ]
    game = table_of(campaign).game
    side = next(iter(game.sides.added), SIDE)
    added = sheets.add(NO_RULES, game, [{"side": side} | common for common, _ in parts], "")
    characters = []
    for common, (_, particulars) in zip(added.combatants, parts, strict=True):
        check(character := Character(common, particulars))
        characters.append(replace(character, full_uses=uses_of(particulars)))
    return e.CharactersJoined(tuple(characters))


def _subject(sheet: Message, place: int) -> str:
    name = sheet.get("name")
    return name[:NAME_LENGTH] if isinstance(name, str) and name.strip() else f"Character {place}"


def _edit(campaign: Campaign, seat: str, command: fight.Edit) -> e.SheetEdited:
    if not campaign.membership.controls(seat, campaign.character(command.actor).common.id):
        raise Refused("forbidden", "You can edit only a character whom you play.")
    was = _at_home(campaign, command.actor)
    if seat != GM and (was.is_dead or not _GMS_FIELDS.isdisjoint(command.set)):
        what = "the sheet of the dead" if was.is_dead else "a character's side, its secrets or his own note"
        raise Refused("forbidden", f"Only the GM can change {what}.")
    common, particulars = split(command.set, was.common.name)
    edited = sheets.edit(NO_RULES, table_of(campaign).game, was.common, common).combatant
    if "hp" in common and edited.hp > 0:
        edited = replace(edited, conditions=())
    now = replace(was, common=edited, particulars=without_inner_nulls(was.particulars | particulars))
    check(now)
    # A form sends every power back, and one that is merely spent must not lose its full count by that.
    had = uses_of(was.particulars)
    full_uses = {
        name: was.full_uses.get(name, uses) if had.get(name) == uses else uses
        for name, uses in uses_of(now.particulars).items()
    }
    old, new = sheet_of(was), sheet_of(now)
    changes = tuple(
        (name, sheets.flat(old.get(name)), sheets.flat(new.get(name)))
        for name in sorted(old | new)
        if old.get(name) != new.get(name)
    )
    return e.SheetEdited(replace(now, full_uses=full_uses), campaign.membership.name_of(seat), changes)


def _dispel(character: Character, name: str) -> e.SheetEdited:
    common = character.common
    kept = tuple(effect for effect in common.effects if effect.name != name)
    if len(kept) == len(common.effects):
        raise Refused("not_found", f"{common.name} has no effect called {quoted(name)}.")
    freed = replace(character, common=replace(common, effects=kept))
    return e.SheetEdited(freed, "GM", (("effects", name, None),))


def _rest(campaign: Campaign, command: c.Rest) -> e.Rested:
    ids = campaign.party if command.actors is None else dict.fromkeys(command.actors)
    living = [character for id in ids if not (character := _at_home(campaign, id)).is_dead]
    if not living:
        raise invalid("There is nobody alive to rest.")
    return e.Rested(tuple(_rested(each, command) for each in living))


def _rested(character: Character, rest: c.Rest) -> Character:
    """A lasting effect outlasts a rest too: it takes a `dispel`."""
    common, particulars, full = character.common, character.particulars, character.full_uses
    hp = common.max_hp if rest.hp is None else min(common.hp + rest.hp, common.max_hp)
    if rest.powers and full:
        powers = [
            each | {"uses": full[each["name"]]} if each["name"] in full else each
            for each in particulars[POWERS]
        ]
        particulars = particulars | {POWERS: powers}
    return replace(character, common=replace(common, hp=hp), particulars=particulars)
