"""optuna_cost.py TABLE...: what search_cost prints, for Optuna's default sampler.

It gets the same start as our search, and its runs are stopped at the same margin.
"""

import csv
import math
import random
import statistics
import sys

import optuna

SEEDS = 20
TRIALS = (15, 30, 60)
MARGIN = 1.15

Curve = dict[tuple[int, int], dict[str, float]]


def read_curve(path: str) -> Curve:
    with open(path, encoding="utf-8") as file:
        rows = [{k: float(v) for k, v in row.items()} for row in csv.DictReader(file)]
    return {(int(r["threads"]), int(r.get("max_freq_khz", 0))): r for r in rows}


def search(curve: Curve, goal: str, seed: int) -> list[tuple[bool, float]]:
    """After each trial: whether the best so far is a hit, and the cost so far."""
    threads, rates = (sorted({point[axis] for point in curve}) for axis in (0, 1))
    best = min(row[goal] for row in curve.values())
    fastest = min(row["elapsed_s"] for row in curve.values())
    noise = random.Random(seed)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    study.enqueue_trial({"threads": len(threads) - 1, "rate": len(rates) - 1})
    lowest, is_hit, cost, history = math.inf, False, 0.0, []
    for _ in range(max(TRIALS)):
        trial = study.ask()
        row = curve[
            threads[trial.suggest_int("threads", 0, len(threads) - 1)],
            rates[trial.suggest_int("rate", 0, len(rates) - 1)],
        ]
        value = min(row[goal] * noise.lognormvariate(0, 0.02), lowest * MARGIN)
        study.tell(trial, value)
        cost += row["elapsed_s"] * value / row[goal] / fastest
        if value < lowest:
            lowest, is_hit = value, row[goal] <= 1.03 * best
        history.append((is_hit, cost))
    return history


def main() -> None:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    curves = [read_curve(path) for path in sys.argv[1:]]
    rows = {n: f"| Optuna {optuna.__version__}, {n} trials |" for n in TRIALS}
    for goal in ("elapsed_s", "joules"):
        results = [[search(c, goal, seed) for seed in range(SEEDS)] for c in curves]
        for n in TRIALS:
            hits = statistics.fmean(h[n - 1][0] for each in results for h in each)
            cost = statistics.geometric_mean(
                statistics.fmean(h[n - 1][1] for h in each) for each in results
            )
            rows[n] += f" {hits:.1%} | {cost:.1f} |"
    print(*rows.values(), sep="\n")


main()
