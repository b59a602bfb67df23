"""Run by any install's Python: for each line that it reads, it plays a fight out and prints the CPU time."""

import json
import sys
from itertools import islice
from time import process_time

try:
    from overbear_domain.analysis.simulation import muster, play_out
    from overbear_domain.rulesets.registry import RULE_SETS
except ModuleNotFoundError:  # Release 1.0.0.
    from overbear_domain.simulation import muster, play_out

    from overbear_domain.rulesets import RULE_SETS

WARM_UP = 5

if __name__ == "__main__":
    rules, sheets = json.loads(sys.argv[1])
    results = play_out(muster(RULE_SETS[rules], sheets), range(sys.maxsize), seed=1)
    list(islice(results, WARM_UP))
    for _ in sys.stdin:
        began = process_time()
        next(results)
        print(process_time() - began, flush=True)
