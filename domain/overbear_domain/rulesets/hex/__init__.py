"""Overbearing on a hex map: pushing a foe out of his hex by weight. docs/rules/hex.md has the rules."""

from overbear_domain.fight.model.ruleset import RuleSet
from overbear_domain.rulesets.adnd import sheet
from overbear_domain.rulesets.adnd.commands import FORMS
from overbear_domain.rulesets.adnd.sheet_checks import ARSENAL
from overbear_domain.rulesets.hex import (
    bot,
    choices,
    events,
    layout,
    placement,
    previews,
    rules,
    samples,
    state,
    verbs,
    view,
    wounds,
)
from overbear_domain.rulesets.hex.brief import brief
from overbear_domain.rulesets.hex.commands import HexCommand
from overbear_domain.rulesets.hex.map import Map
from overbear_domain.rulesets.hex.options import Options, initial
from overbear_domain.rulesets.hex.terrain import BRUSHES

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
        "H15": "A missile adds Dexterity and no Strength, and is at -2 at medium range and -5 at long.",
        "H16": "Ruling: anyone who stands on the line of sight is cover, for -2 once.",
        "H18": "Ruling: fire burns on the way in, and again at each turn begun there.",
        "H19": "A fall does damage by its depth.",
        "H21": "Two who share a hex are fouled: +2 to hit either, and an overbear meets both their weights.",
    },
    brief=brief,
    samples=(samples.GATEHOUSE, samples.BRIDGE, samples.CRYPT, samples.DUEL),
    options=Options,
    combatant=state.HexCombatant,
    board=Map,
    commands=HexCommand,
    events=events.HexEvent,
    sheet=("weight", "gear", *sheet.SHEET),
    extras=(*sheet.EXTRAS, "action_points", "stride", "bare_head", "bloodless"),
    figures=("at", "ap"),
    evident=("at",),
    spendable=("powers",),
    conditions=("stunned", "staggered", "bleeding", "fallen"),
    effects=sheet.EFFECTS,
    forms=FORMS,
    brushes=BRUSHES,
    lay_out=layout.lay_out,
    measure=layout.measure,
    initial=initial,
    admit=placement.admit,
    readmit=placement.readmit,
    totals=[ARSENAL],
    impose=state.impose,
    refresh=state.refresh,
    decide=rules.decide,
    afford=rules.afford,
    react=wounds.react,
    begin_turn=wounds.begin_turn,
    settle=placement.settle,
    inert=placement.inert,
    evolve=events.evolve,
    conditions_of=state.conditions_of,
    awaits=state.awaits,
    choices=choices.choices,
    affected=choices.affected,
    moves=choices.moves,
    verbs=verbs.verbs,
    odds=rules.odds,
    preview=rules.preview,
    aims=previews.aims,
    bot=bot.choose,
    show_board=view.show_board,
    narrate=view.narrate,
    told_alike=view.TOLD_ALIKE,
)
