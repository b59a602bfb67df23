"""A whole toy rule set, the worked example of docs/architecture.md: roll over a foe's grip to tire him."""

from fractions import Fraction

from msgspec.structs import replace

from overbear_domain.dice.odds import Odds
from overbear_domain.dice.roll import Roll
from overbear_domain.fight.decide.wounds import wounded
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.commands import Aimed
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.ruleset import Move, RuleSet
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.refusal import illegal
from overbear_domain.values import Value


class Options(Value):
    strain: int = 2


class Bench(Value):
    pass


class Wrestler(Combatant, kw_only=True):
    grip: int = 3
    spent: bool = False


class Heave(Aimed, tag="heave"):
    pass


class Heaved(Event, tag="Heaved"):
    who: str
    target: str
    roll: Roll


def decide(game, command, dice, sight):
    actor, target = game.combatants[command.actor], game.combatants[command.target]
    if actor.spent:
        raise illegal(f"{actor.name} has already heaved.")
    face = dice.roll(6)
    roll = Roll("Heave", 6, (face,), (actor.id, target.id), needed=target.grip + 1, hit=face > target.grip)
    yield Heaved(actor.id, target.id, roll)
    if roll.hit:
        yield wounded(target, game.options.strain, actor.id)


def moves(game, combatant, verb, sight):
    foes = [each for each in sight.everyone(game) if each.side != combatant.side and not each.down]
    return [Move(Heave(combatant.id, foe.id), f"Heave against {foe.name}") for foe in foes]


def odds(game, command, sight):
    return Odds(
        "Heave", Fraction(6 - game.combatants[command.target].grip, 6), (command.actor, command.target)
    )


def narrate(event, perspective):
    text = f"{perspective.name(event.who)} heaves against {perspective.name(event.target)}."
    return StoryLine("Heaved", text, event.who, event.target, rolls=perspective.sight.rolls(event.roll))


ARM_WRESTLING = RuleSet(
    name="arms",
    title="Arm wrestling",
    about="Roll over a foe's grip.",
    glossary={},
    options=Options,
    combatant=Wrestler,
    board=Bench,
    commands=Heave,
    events=Heaved,
    sheet=("grip",),
    initial=lambda options: Bench(),
    admit=lambda game, combatants: combatants,
    impose=lambda combatant, conditions: combatant,
    refresh=lambda options, combatant: replace(combatant, spent=False),
    decide=decide,
    evolve=lambda game, event: game.changing(event.who, spent=True),
    conditions_of=lambda options, combatant: ("down",) if combatant.down else (),
    awaits=lambda game, combatant: not combatant.spent,
    choices=lambda game, combatants, sight: {
        each.id: () if each.spent else ("heave",) for each in combatants
    },
    moves=moves,
    verbs=("heave",),
    odds=odds,
    bot=lambda game, combatant, offered, sight: next((move.command for move in offered("heave")), None),
    show_board=lambda options, board, sight: {},
    narrate=narrate,
)
