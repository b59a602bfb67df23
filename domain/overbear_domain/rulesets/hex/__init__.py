"""Overbearing on a hex map: pushing a foe out of his hex by weight. docs/rules/hex.md has the rules."""

from overbear_domain.fight.model.ruleset import RuleSet
from overbear_domain.rulesets.adnd import sheet
from overbear_domain.rulesets.adnd.sheet_checks import ARSENAL
from overbear_domain.rulesets.hex import bot, choices, events, placement, rules, samples, state, verbs, view
from overbear_domain.rulesets.hex.brief import brief
from overbear_domain.rulesets.hex.commands import HexCommand
from overbear_domain.rulesets.hex.map import Map
from overbear_domain.rulesets.hex.options import Options, initial

HEX = RuleSet(
    name="hex",
    title="Hex overbear",
    about="Push a foe out of his hex by sheer weight.",
    glossary={
        "H4": "A weapon attack adds Strength, the weapon's plus and effects, to hit and to damage.",
        "H5": "Ruling: a natural 1 misses, and a natural 20 that hits doubles the damage.",
        "H8": "The attacker's weight as a percentage of the target's, gear included, sets the modifier.",
        "H9": "Against an overbear only Dexterity and a shield count, not armour.",
        "H10": "An overbear does 1-3 damage whatever the weapon, plus the usual bonuses.",
    },
    brief=brief,
    samples=(samples.GATEHOUSE, samples.DUEL),
    options=Options,
    combatant=state.HexCombatant,
    board=Map,
    commands=HexCommand,
    events=events.HexEvent,
    sheet=("weight", "gear", *sheet.SHEET),
    extras=(*sheet.EXTRAS, "action_points", "stride", "bare_head", "bloodless"),
    figures=("at", "ap"),
    evident=("at",),
    conditions=("stunned",),
    initial=initial,
    admit=placement.admit,
    readmit=placement.readmit,
    totals=[ARSENAL],
    impose=state.impose,
    refresh=state.refresh,
    decide=rules.decide,
    settle=placement.settle,
    evolve=events.evolve,
    conditions_of=state.conditions_of,
    awaits=state.awaits,
    choices=choices.choices,
    moves=choices.moves,
    verbs=verbs.verbs,
    odds=rules.odds,
    bot=bot.choose,
    show_board=view.show_board,
    narrate=view.narrate,
)
