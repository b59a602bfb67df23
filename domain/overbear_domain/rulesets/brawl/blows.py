"""Weapons, fists and holds (B2 to B7), and the same against a victim at the pile's mercy (B16)."""

from msgspec.structs import replace

from overbear_domain.dice.roll import Roll
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.turns import lose_turns
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.rulesets.adnd.arms import wielded
from overbear_domain.rulesets.adnd.rolls import ToHit, with_gms_say
from overbear_domain.rulesets.brawl import rolls
from overbear_domain.rulesets.brawl.contests import knock_out_roll
from overbear_domain.rulesets.brawl.events import Attacked, Engaged, KnockOutRolled, Punched, Spent, Wrestled
from overbear_domain.rulesets.brawl.options import BlowRow, Options
from overbear_domain.rulesets.brawl.pile import use_opening
from overbear_domain.rulesets.brawl.state import Brawler
from overbear_domain.rulesets.brawl.strokes import Stroke
from overbear_domain.rulesets.brawl.wounds import bruise

KNOCK_OUT_DIE = 10


def attack(stroke: Stroke, dice: Dice) -> list[Event]:
    actor, target, roll = stroke.actor, stroke.target, stroke.roll(dice)
    is_helpless = roll is None and target.helpless
    events: list[Event] = [Attacked(actor.id, target.id, roll, wielded(actor, stroke.weapon), is_helpless)]
    if roll is None or roll.hit:
        events += stroke.land(dice)
    if stroke.does_its_most:
        events += use_opening(actor, target)
    return events


def punch(options: Options, actor: Brawler, target: Brawler, modifier: int, dice: Dice) -> Events:
    if actor.holding:
        face = dice.rolled_for("punch", actor.id).roll(20)
        note = "It cannot miss. A plain d20 picks the row, a ruling (B16)."
        roll = Roll("Punch", 20, (face,), (actor.id,), total=face, note=note)
        yield from _land_punch(options, actor, target, roll, options.blow(face), dice)
        yield from use_opening(actor, target)
        return
    to_hit = with_gms_say(rolls.punch_roll(options, actor, target), modifier)
    roll, row = _roll_on_table(options, actor, to_hit, dice)
    if row is None:
        yield Punched(actor.id, target.id, roll, None)
    else:
        yield from _land_punch(options, actor, target, roll, row, dice)


def _land_punch(
    options: Options, actor: Brawler, target: Brawler, roll: Roll, row: BlowRow, dice: Dice
) -> Events:
    """B5. Every punch that hits rolls for a knock-out, even one that has put him down."""
    yield Punched(actor.id, target.id, roll, row.punch)
    yield from bruise(target, actor, rolls.punch_damage(options, actor).make(dice))
    knock_out = knock_out_roll(actor, row.punch, row.knock_out).make(dice)
    if not knock_out.hit:
        yield KnockOutRolled(target.id, knock_out, None)
        return
    turns = dice.rolled_for("lost turns", target.id).roll(KNOCK_OUT_DIE)
    duration = Roll("Turns lost", KNOCK_OUT_DIE, (turns,), (actor.id,), total=turns)
    yield KnockOutRolled(target.id, knock_out, duration)
    yield lose_turns(target, turns)


def wrestle(options: Options, actor: Brawler, target: Brawler, modifier: int, dice: Dice) -> Events:
    to_hit = with_gms_say(rolls.wrestle_roll(options, actor, target), modifier)
    roll, row = _roll_on_table(options, actor, to_hit, dice)
    yield Wrestled(actor.id, target.id, roll, row.wrestle if row else None)
    if row is None:
        return
    yield from bruise(target, actor, rolls.wrestle_damage(options, actor).make(dice))
    if row.hold and hold_would_take(options, actor, target):
        yield Engaged((actor.id,), target.id, actor.side)
        yield Spent((actor.id,))


def hold_would_take(options: Options, actor: Brawler, target: Brawler) -> bool:
    """B7. One whom the hold itself puts down is among those who cannot act."""
    if target.side == actor.side or target.in_a_pile or not target.awake:
        return False
    return rolls.wrestle_damage(options, actor).highest < target.hp


def _roll_on_table(
    options: Options, actor: Brawler, to_hit: ToHit, dice: Dice
) -> tuple[Roll, BlowRow | None]:
    """B3. The roll to hit and, if it hits, the row that it picks."""
    roll = to_hit.make(dice)
    if not roll.hit:
        return roll, None
    ruling = f"The roll {'with' if options.row_counts_ov else 'without'} OV picks the row, a ruling (B3)."
    note = f"{roll.note} {ruling}" if roll.note else ruling
    return replace(roll, note=note), rolls.row_for(options, actor, to_hit, roll.faces[0])
