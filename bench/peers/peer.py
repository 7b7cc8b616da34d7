"""The three main workloads in vectorised NumPy. Usage and output are those of peer.c."""
import json
import sys
import time

import numpy as np

random = np.random.default_rng(1)
BATCH = 16384


def campaigns(size):
    days = sum(random.geometric(1 / sides, size) for sides in (20, 12, 10, 8, 6, 4, 4))
    return {"days": np.bincount(days), "hours": np.bincount(4 * days), "gold": np.bincount(2 * days)}


def twenty_skills(size, crowded):
    def d100():
        return random.integers(1, 101, size, dtype=np.int16)

    # None is neglect, and 0 is maintenance. KF is counted in quarters.
    plans = [3 if crowded else 1] * 6 + [1] * 4 + [0] * 4 + [1 if crowded else None] * 6
    ratings = [np.full(size, 30 + skill, np.int16) for skill in range(20)]
    peaks = [rating.copy() for rating in ratings]
    tallies = {}
    for _ in range(40):
        left = np.full(size, 64 if crowded else 104, np.int16)
        for skill, (tries, rating, peak) in enumerate(zip(plans, ratings, peaks)):
            before = left.copy()
            for _ in range(3 if tries else 0):
                refreshing = (rating < peak) & (left >= 4)
                if not refreshing.any():
                    break
                rating += refreshing
                left -= refreshing * np.int16(4)
            trying = rating == peak
            for made in range(tries or 0):
                trying &= (left >= 4) & (d100() <= 50 if made else True)
                left -= trying * np.int16(4)
                chance, face = 90 - rating, d100()
                gain = np.where(face <= np.clip((chance + 10) // 20, 1, 5), 4, np.where(rating >= 90, 1, 2))
                rating += (gain * (trying & (face <= np.clip(chance, 5, 95)))).astype(np.int16)
                np.maximum(peak, rating, out=peak)
            idle = left == before
            if tries is not None:
                maintained = idle & (left > 0)
                left -= maintained
                idle &= ~maintained
            if idle.any():
                rating -= idle & (d100() <= 25) & (rating > 0)
            tallies[f"Skill {skill + 1:02}.rating"] = np.bincount(rating)
            tallies[f"Skill {skill + 1:02}.peak"] = np.bincount(peak)
    return tallies


workload, trials = sys.argv[1], int(sys.argv[2])
started = time.perf_counter()
means = {}
for done in range(0, trials, BATCH):
    size = min(BATCH, trials - done)
    batch = campaigns(size) if workload == "campaigns" else twenty_skills(size, workload == "crowded")
    for name, tally in batch.items():
        means[name] = means.get(name, 0) + int((tally * np.arange(len(tally))).sum()) / trials
print(json.dumps({**means, "seconds": time.perf_counter() - started}))
