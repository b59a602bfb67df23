from random import Random

from msgspec.structs import replace

from overbear_domain.analysis.simulation import muster
from overbear_domain.fight.model.effects import Effect
from overbear_domain.rulesets.brawl import BRAWL, rolls
from overbear_domain.rulesets.brawl.bot.prowess import chance_to_hit, prowess
from overbear_domain.rulesets.brawl.state import Pile
from tests.support.random_play import random_extras, random_sheet

BLESSED = (Effect("Bless", hit=1, damage=2, until=None, ac=3),)


def test_a_bots_figures_are_those_of_the_rolls_whatever_is_on_the_sheet():
    random = Random(1)
    sheets = [random_sheet("brawl", random, f"c{n}") | random_extras("brawl", random) for n in range(60)]
    game = muster(BRAWL, [*sheets, sheets[0] | {"id": "giant", "str": 18, "str_percent": 95}]).game
    options, everyone = game.options, list(game.combatants.values())
    for each in everyone:
        actor = replace(each, bound_limbs=random.choice([0, 0, 2]), effects=random.choice([(), BLESSED]))
        held = random.choice([None, Pile("x", ("c0",))])
        foe = replace(random.choice(everyone), pile=held, effects=random.choice([(), BLESSED]))
        own, damage = prowess(options, actor), rolls.weapon_damage(options, actor)
        assert (own.damage, own.most_damage) == (damage.average, damage.highest)
        assert own.fist == rolls.punch_damage(options, actor).average
        assert chance_to_hit(options, own.bonus, foe) == float(rolls.attack_roll(options, actor, foe).chance)
        assert chance_to_hit(options, own.fist_bonus, foe) == float(
            rolls.punch_roll(options, actor, foe).chance
        )
