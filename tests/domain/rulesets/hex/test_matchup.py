from random import Random

from msgspec.structs import replace

from overbear_domain.analysis.simulation import muster
from overbear_domain.fight.model.effects import Effect
from overbear_domain.rulesets.hex import HEX, rolls
from overbear_domain.rulesets.hex.aim import Aim
from overbear_domain.rulesets.hex.bot.blows import turns_damage
from overbear_domain.rulesets.hex.bot.matchup import Matchup, matchup
from overbear_domain.rulesets.hex.melee import heavy_enough
from tests.support.random_play import random_extras, random_sheet

EFFECTS = [(), (), (Effect("Bless", 1, 2, None, ac=3),), (Effect("Sleep", 0, 0, None, helpless=True),)]


def test_a_bots_figures_are_those_of_the_rolls_whatever_is_on_the_sheets():
    random = Random(1)
    sheets = [random_sheet("hex", random, f"c{n}") | random_extras("hex", random) for n in range(40)]
    game = muster(HEX, [*sheets, sheets[0] | {"id": "giant", "str": 18, "str_percent": 95}]).game
    options, everyone = game.options, list(game.combatants.values())
    for each in everyone * 3:
        actor = replace(each, attacks_lost=random.choice([0, 0, 1]), effects=random.choice(EFFECTS))
        partner = random.choice([None, random.choice(everyone)])
        target = replace(random.choice(everyone), fouled=bool(partner), effects=random.choice(EFFECTS))
        blows = actor.blows_with(actor.own_weapon, game.turn.round)
        aim = Aim(actor.own_weapon, blows[0])
        attack = rolls.attack_roll(options, actor, target, aim)
        overbear = rolls.overbear_roll(options, actor, target, partner)
        assert matchup(options, actor, target, partner) == Matchup(
            attack and float(attack.chance),
            turns_damage(game, actor, aim) / len(blows),
            float(overbear.chance) * heavy_enough(options, actor, target, partner),
            rolls.overbear_damage(options, actor).average,
        )
