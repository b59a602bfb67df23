"""A longer run than the tests': python -m tests.server.simulated --seeds 500"""

import argparse
import sys

from tests.server.simulated.campaigns import CampaignWorld
from tests.server.simulated.world import World, simulate

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seeds", type=int, default=100, help="how many to run")
parser.add_argument("--first", type=int, default=0, help="the first of them")
parser.add_argument("--campaigns", action="store_true", help="play a campaign in place of single fights")
options = parser.parse_args()

acknowledged = crashes = breaches = 0
for seed in range(options.first, options.first + options.seeds):
    outcome = simulate(seed, CampaignWorld if options.campaigns else World)
    acknowledged += len(outcome.acknowledged)
    crashes += outcome.crashes
    breaches += len(outcome.breaches)
    for breach in outcome.breaches:
        print(f"seed {seed}: {breach}")
print(f"{options.seeds} seeds, {crashes} crashes, {acknowledged} commands acknowledged, {breaches} breaches")
sys.exit(breaches > 0)
