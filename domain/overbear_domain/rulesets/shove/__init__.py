"""Shoving for Impact among zones, links and shield walls. docs/rules/shove.md has the rules."""

from overbear_domain import limits
from overbear_domain.fight.model.events import TurnEnded, TurnStarted, Wounded
from overbear_domain.fight.model.ruleset import RuleSet, Total
from overbear_domain.rulesets.shove import (
    bot,
    choices,
    evolve,
    narration,
    odds,
    placement,
    previews,
    rules,
    samples,
    state,
    upkeep,
    verbs,
    view,
)
from overbear_domain.rulesets.shove.brief import brief
from overbear_domain.rulesets.shove.commands import ShoveCommand
from overbear_domain.rulesets.shove.events import Acted, Blocked, Moved, ShoveEvent, Struck
from overbear_domain.rulesets.shove.options import Options
from overbear_domain.rulesets.shove.terrain import BRUSHES

_INERT = frozenset({Acted, Blocked, Moved, Struck, TurnEnded, TurnStarted, Wounded})

SHOVE = RuleSet(
    name="shove",
    title="Shove and Impact",
    about="Win Impact in a contest, and spend it to break formations.",
    glossary={
        "S3": "Ruling: each linked ally with a shield, if neither prone nor displaced, adds a die.",
        "S6": "Athletics or Melee + Vigor against Athletics, Endurance or Evasion. Ruling: a die a point.",
        "S7": "Coordination adds Impact. Ruling: a die for each helper in the zone who is fit to push.",
        "S11": "Ruling: fewer dice for the prone until they stand, and for one roll when off balance.",
        "S14": "Ruling: a strike rolls Melee + Vigor against the usual defence, and its Impact is damage.",
        "S15": "Ruling: an effect adds a die for each point to hit, and its damage to a strike that hurts.",
    },
    brief=brief,
    samples=(samples.SHIELD_WALL, samples.CLIFF),
    options=Options,
    combatant=state.ShoveCombatant,
    board=state.Board,
    commands=ShoveCommand,
    events=ShoveEvent,
    sheet=("vigor", "athletics", "melee", "endurance", "evasion", "reach_shove"),
    figures=("at", "engaged"),
    conditions=(*state.CONDITIONS, "fallen"),
    brushes=BRUSHES,
    measure=view.measure,
    initial=state.initial,
    admit=placement.admit,
    readmit=placement.readmit,
    totals=[Total("links", limits.LINKS, state.count_links)],
    impose=state.impose,
    refresh=state.refresh,
    decide=rules.decide,
    afford=rules.afford,
    react=upkeep.react,
    settle=upkeep.settle,
    inert=lambda _: _INERT,
    evolve=evolve.evolve,
    conditions_of=state.conditions_of,
    awaits=state.awaits,
    pending=state.pending,
    choices=choices.choices,
    moves=choices.moves,
    verbs=verbs.verbs,
    odds=odds.odds,
    preview=previews.preview,
    bot=bot.choose,
    show=view.show,
    show_board=view.show_board,
    narrate=narration.narrate,
    told_alike=narration.TOLD_ALIKE,
)
