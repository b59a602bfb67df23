"""Punching, wrestling and dragging a foe down by numbers. docs/rules/brawl.md has the rules."""

from overbear_domain.fight.model.events import Passed, TurnEnded, TurnStarted, Wounded
from overbear_domain.fight.model.ruleset import RuleSet
from overbear_domain.rulesets.adnd import sheet
from overbear_domain.rulesets.adnd.commands import FORMS
from overbear_domain.rulesets.adnd.sheet_checks import ARSENAL
from overbear_domain.rulesets.brawl import (
    bot,
    choices,
    edits,
    evolve,
    narration,
    odds,
    powers,
    rules,
    samples,
    state,
    verbs,
    view,
)
from overbear_domain.rulesets.brawl.brief import brief
from overbear_domain.rulesets.brawl.commands import BrawlCommand
from overbear_domain.rulesets.brawl.events import Attacked, BrawlEvent, Punched, Spent, Struck
from overbear_domain.rulesets.brawl.options import Options

_INERT = frozenset({Attacked, Passed, Punched, Spent, Struck, TurnEnded, TurnStarted, Wounded})

BRAWL = RuleSet(
    name="brawl",
    title="Brawl",
    about="Punch, wrestle, and drag a foe down by weight of numbers.",
    glossary={
        "B1": "OV is 20 - THAC0 and DV is 10 - AC. A roll hits when d20 + OV + modifiers reaches 10 + DV.",
        "B2": "A weapon attack adds Strength, the weapon's plus and effects, to hit and to damage.",
        "B3": "A punch or a wrestle adds Strength and effects, and the modified roll picks the blow.",
        "B4": "The punching and wrestling table gives each blow, its knock-out chance, and the holds.",
        "B5": "A punch does d2, or d3 with knuckles, plus Strength, and may knock out for d10 turns.",
        "B6": "A wrestler's own armour hinders his roll. Wrestling does 1 damage plus Strength.",
        "B12": "A pile rolls once: the worst OV, +1 for each after the first, and 4 for each size step.",
        "B13": "To break, the victim must roll further under his STR than the whole pile rolls under theirs.",
        "B14": "A held victim has DV 0, or his own DV - 4 if that is lower.",
        "B16": "Once they have got him: bind a limb on a DEX roll, punch, or do a weapon's highest damage.",
        "B17": "Each bound limb halves Strength, and with four he is bound.",
    },
    brief=brief,
    samples=(samples.TAPROOM,),
    options=Options,
    combatant=state.Brawler,
    board=state.Floor,
    commands=BrawlCommand,
    events=BrawlEvent,
    sheet=("size", *sheet.SHEET, "weapon_size", "armour", "knuckles"),
    extras=sheet.EXTRAS,
    figures=("temporary", "bound_limbs"),
    recovers=lambda brawler: brawler.temporary,  # B9
    conditions=edits.CONDITIONS,
    spendable=("powers",),
    effects=sheet.EFFECTS,
    forms=FORMS,
    initial=state.initial,
    admit=edits.admit,
    readmit=edits.readmit,
    totals=[ARSENAL],
    impose=edits.impose,
    refresh=state.refresh,
    decide=rules.decide,
    afford=rules.afford,
    react=rules.react,
    settle=rules.settle,
    inert=lambda _: _INERT,
    evolve=evolve.evolve,
    conditions_of=state.conditions_of,
    awaits=state.awaits,
    pending=state.pending,
    choices=choices.choices,
    moves=choices.moves,
    off_turn=choices.off_turn,
    verbs=verbs.verbs,
    may_team_up=state.is_free,
    enlist=choices.enlist,
    odds=odds.odds,
    preview=powers.preview,
    aims=powers.aims,
    bot=bot.choose,
    show=view.show,
    show_board=view.show_board,
    narrate=narration.narrate,
    told_alike=narration.TOLD_ALIKE,
)
