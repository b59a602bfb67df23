"""A whole toy rule set, the worked example of docs/rule-sets.md: roll over a foe's grip to tire him."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from overbear_domain.dice.odds import Odds
from overbear_domain.dice.roll import Roll
from overbear_domain.fight.decide.wounds import wounded
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.commands import Aimed
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.ruleset import RuleSet
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.values import Value


class Options(Value):
    strain: int = 2


class Wrestler(Combatant, kw_only=True):
    grip: Annotated[int, Meta(ge=1, le=5)] = 3


class Wrestle(Aimed, tag="wrestle"):
    pass


class Wrestled(Event, tag="Wrestled"):
    who: str
    target: str
    roll: Roll


def decide(game, command, dice, sight):
    actor, target, face = command.actor, game.combatants[command.target], dice.roll(6)
    roll = Roll("Heave", 6, (face,), (actor, target.id), needed=target.grip + 1, hit=face > target.grip)
    yield Wrestled(actor, target.id, roll)
    if roll.hit:
        yield wounded(target, game.options.strain, actor)


def odds(game, command, sight):
    grip = game.combatants[command.target].grip
    return Odds("Heave", Fraction(6 - grip, 6), (command.actor, command.target))


def narrate(event, perspective):
    text = f"{perspective.name(event.who)} heaves against {perspective.name(event.target)}."
    return StoryLine("Wrestled", text, event.who, event.target, rolls=perspective.sight.rolls(event.roll))


ARM_WRESTLING = RuleSet(
    name="arms",
    title="Arm wrestling",
    about="Roll over a foe's grip.",
    commands=Wrestle,
    events=Wrestled,
    decide=decide,
    options=Options,
    combatant=Wrestler,
    sheet=("grip",),
    odds=odds,
    narrate=narrate,
)
