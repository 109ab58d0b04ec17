"""The tracking example against `greedy`, in this process, with seats swapped for each seed."""
from collections import Counter

import highwave
import tracker

SEEDS = range(1000, 1500)  # none that the example was tuned or is tested on


def main() -> None:
    results: Counter[str] = Counter()
    for seed in SEEDS:
        for seat in 0, 1:
            match = highwave.Match("blindsearch", seed=seed)
            winner = (match.play("greedy", tracker.choose) if seat else
                      match.play(tracker.choose, "greedy"))
            results["draws" if winner is None else "wins" if winner == seat else "losses"] += 1
    print("tracker against greedy:", dict(results))


if __name__ == "__main__":
    main()
