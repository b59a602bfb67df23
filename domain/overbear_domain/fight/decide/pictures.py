"""Changing a portrait, and laying down the map."""

from typing import Annotated

from msgspec import Meta

from overbear_domain.fight.model.commands import Command, Edit, SetMap
from overbear_domain.fight.model.events import MapChanged, PortraitChanged
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.pictures import PORTRAIT, MapPicture, PictureId
from overbear_domain.fight.model.ruleset import Events, Rules
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.values import Value, parse


class _Choice(Value):
    image: Annotated[PictureId | None, Meta(title="Portrait")]


def is_of_a_portrait(command: Command) -> bool:
    """An edit of nothing else, which a player may send too."""
    return type(command) is Edit and command.set.keys() == {PORTRAIT}


def change_portrait(fight: Fight, seat: str, command: Edit) -> PortraitChanged:
    combatant = fight.sight_from(seat).find(fight.game, command.actor)
    if not fight.membership.controls(seat, combatant.id):
        raise Refused("forbidden", f"Only the GM and {combatant.name}'s own player can change that portrait.")
    return PortraitChanged(combatant.id, parse(command.set, _Choice, combatant.name).image)


def set_map(rules: Rules, game: AnyGame, command: SetMap) -> Events:
    """A change to the board comes first, so that the audit takes the commit for the edit that it is."""
    map = _picture(game.map, command)
    if command.board is not None:
        if rules.lay_out is None:
            raise invalid(f"In {rules.title} a map is only a backdrop, so it takes no board.")
        yield from rules.lay_out(game, command.board)
    yield MapChanged(map, is_same_picture=bool(map and game.map and map.image == game.map.image))


def _picture(was: MapPicture | None, command: SetMap) -> MapPicture | None:
    figures = (command.x, command.y, command.width, command.height)
    if 0 < figures.count(None) < len(figures):
        raise invalid("To align a map, give its x, y, width and height together.")
    is_aligned = None not in figures
    if command.remove and (command.image or is_aligned):
        raise invalid("Either take the map away or lay one down, not both.")
    if command.image:
        return MapPicture(command.image, *figures)
    if was is None:
        raise illegal("There is no map yet. Upload a picture first.")
    if command.remove:
        return None
    if not is_aligned and command.board is None:
        raise invalid("Choose a picture for the map, or say where this one lies.")
    return MapPicture(was.image, *figures) if is_aligned else was
