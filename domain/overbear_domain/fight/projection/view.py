"""What a viewer gets of the fight, by allow-list: a new field stays private until it is named here."""

from functools import cache
from operator import attrgetter
from typing import Any

from msgspec import to_builtins
from msgspec.structs import fields, replace

from overbear_domain.fight.decide.choices import choices
from overbear_domain.fight.decide.house_rules import as_house_rules
from overbear_domain.fight.decide.sheets import extras_of
from overbear_domain.fight.model.apparent_turn import apparent_turn, sides_in_sight, winner
from overbear_domain.fight.model.colours import colours_of
from overbear_domain.fight.model.combatant import GMS_ALONE, SHEET, Combatant
from overbear_domain.fight.model.membership import Enrolment, Membership
from overbear_domain.fight.model.morale import due_to_check
from overbear_domain.fight.model.pictures import PORTRAIT
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.sight import Sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.seats import BOT, Viewer
from overbear_domain.values import Message

EVIDENT = ("id", "name", "side", "conditions", "health")
"""What anyone can tell by looking."""


def view(fight: Fight, viewer: Viewer, live: bool = True) -> Message:
    """The whole view. One of the past (`live=False`) has no choices."""
    return show_fight(fight, fight.sight_of(viewer)) | {
        "choices": choices(fight, viewer.seat) if live else {}
    }


def show_fight(fight: Fight, sight: Sight) -> Message:
    if sight.waiting:
        fight = replace(fight, game=fight.game_in(sight))
    removed = fight.game.removed if sight.gm else ()
    return {
        **show_table(fight, sight),
        **show_turn(fight, sight),
        **show_board(fight, sight),
        "combatants": {each.id: show_combatant(fight, each, sight) for each in sight.everyone(fight.game)},
        "removed": [{"id": each.combatant.id, "name": each.combatant.name} for each in removed],
    }


def show_board(fight: Fight, sight: Sight) -> Message:
    game = fight.game
    shown = {"board": fight.rules.show_board(game.options, game.board, sight)}
    return shown | {"map": to_builtins(game.map)} if game.map else shown


def show_table(fight: Fight, sight: Sight) -> Message:
    """The parts that most commits leave alone."""
    game, membership = fight.game, fight.membership
    seen = sides_in_sight(game, sight)
    in_order = dict.fromkeys(membership.party_sides + game.sides.shown + game.sides.added)
    sides = [side for side in in_order if side in seen]
    return {
        "rules": fight.rules.name,
        "name": game.settings.name,
        "status": fight.status,
        "preparing": membership.preparing,
        "sides": sides,
        "order": [side for side in game.turn.order if side in seen],
        "victor": winner(game, membership, sight),
        "settings": {
            "open_sheets": game.settings.open_sheets,
            "player_dice": game.settings.player_dice,
            "published": membership.published,
        },
        "house_rules": as_house_rules(game.options),
        "origin": fight.origin,
        "seats": show_seats(membership),
        **(_morale_due(fight) if sight.gm else {}),
        **(_show_enrolment(membership.campaign, sight) if membership.campaign else {}),
        **({"imported": True} if membership.is_imported else {}),
        **({"declared": to_builtins(membership.declared)} if membership.declared else {}),
        **(_show_colours(sides, membership) if membership.colours else {}),
        **({"shows_chances": True} if membership.shows_chances and not sight.waiting else {}),
        **(show_side_links(membership) if membership.side_links else {}),
    }


def _show_enrolment(enrolment: Enrolment, sight: Sight) -> Message:
    return {"campaign": enrolment.id, **({"party": sorted(enrolment.party.values())} if sight.gm else {})}


def _show_colours(sides: list[str], membership: Membership) -> Message:
    """A colour that was picked for a hidden side leaves no trace."""
    has_picks = not membership.colours.keys().isdisjoint(sides)
    return {"colours": colours_of(sides, membership.colours)} if has_picks else {}


def show_side_links(membership: Membership) -> Message:
    return {"side_links": {side: link for link, side in membership.side_links.items()}}


def _morale_due(fight: Fight) -> Message:
    """C15. The GM is prompted for those whom no bot plays."""
    by_side: dict[str, list[str]] = {}
    for combatant in () if fight.membership.finished else due_to_check(fight.game):
        if fight.membership.owners.get(combatant.id) != BOT:
            by_side.setdefault(combatant.side, []).append(combatant.id)
    return {"morale_due": [{"side": side, "actors": ids} for side, ids in by_side.items()]} if by_side else {}


def show_seats(membership: Membership) -> Message:
    seats = {
        seat: {"name": name} for seat, name in membership.seats.items() if seat not in membership.returned
    }
    for seat, wanted in membership.asking.items():
        seats[seat]["asks_for"] = wanted
    for seat, side in membership.seat_sides.items():
        if seat in seats:
            seats[seat]["side"] = side
    return seats


def show_turn(fight: Fight, sight: Sight) -> Message:
    game = fight.game
    round, side = apparent_turn(game, fight.membership, sight)
    pending = fight.rules.pending(game)
    return {
        "round": round,
        "turn": side,
        "pending": None if pending in sight.unseen else pending,
        "stalled": game.turn.stalled,
    }


def show_combatant(fight: Fight, combatant: Combatant, sight: Sight) -> Message:
    id, membership, known = combatant.id, fight.membership, combatant.id not in sight.closed
    names, read = _fields_shown(fight.rules, known)
    shown = dict(zip(names, read(combatant), strict=True))
    shown |= {"seat": membership.owners.get(id), "offered": id in membership.offered}
    if id in membership.stood_in:
        shown["stand_in"] = True
    if combatant.image:
        shown[PORTRAIT] = combatant.image
    if known:
        shown["supports"] = None if combatant.supports in sight.unseen else combatant.supports
        shown |= extras_of(fight.rules, combatant)
        if not sight.gm:
            shown.pop(GMS_ALONE, None)
    return shown | fight.rules.show(combatant, sight) if fight.rules.show else shown


@cache
def _fields_shown(rules: Rules, known: bool) -> tuple[tuple[str, ...], "attrgetter[Any]"]:
    """Their names, for one who may read the sheet or for one who may not, and a reader of their values."""
    on_the_sheet = (*SHEET, "effects", "done", *rules.sheet, *rules.figures) if known else ()
    names = tuple(dict.fromkeys((*EVIDENT, *rules.evident, *on_the_sheet)))
    attributes = {field.encode_name: field.name for field in fields(rules.combatant)}
    return names, attrgetter(*(attributes.get(name, name) for name in names))
