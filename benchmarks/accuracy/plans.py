"""Seeded plans, and the frequency distribution that counting gives for them."""

import numpy as np

from benchmarks.accuracy.studies import Study
from mediaplanner.domain.arrays import Floats

Counts = dict[int, int]
ORDERINGS = 12


def draw_plans(
    study: Study, count: int, vehicles: tuple[int, int], insertions: tuple[int, int], related: bool, seed: int
) -> list[Counts]:
    """The ranges are inclusive. A related plan is a vehicle and those most correlated with it."""
    rng = np.random.default_rng(seed)
    reading = np.array([vehicle.readership.average_issue() for vehicle in study.survey.media])
    read = np.flatnonzero(reading.std(axis=1) > 0)
    closeness = np.corrcoef(reading[read])
    plans = []
    for _ in range(count):
        size = rng.integers(vehicles[0], vehicles[1] + 1)
        order = np.argsort(-closeness[rng.integers(len(read))]) if related else rng.permutation(len(read))
        plans.append(
            {int(m): int(rng.integers(insertions[0], insertions[1] + 1)) for m in read[order[:size]]}
        )
    return plans


def counted(study: Study, plan: Counts) -> Floats:
    """The mean over orderings of the held-out periods, each vehicle running from the first period on."""
    rng = np.random.default_rng(0)
    truth, weights = study.truth[:, list(plan)], study.survey.weights
    periods, insertions = truth.shape[2], np.array(list(plan.values()))
    flat = truth.reshape(len(truth), -1).astype(np.float32)
    tallies = [
        np.bincount(
            (flat @ (rng.permutation(periods) < insertions[:, None]).ravel()).astype(int),
            weights,
            insertions.sum() + 1,
        )
        for _ in range(ORDERINGS if periods > 1 else 1)
    ]
    return np.mean(tallies, axis=0) / weights.sum()


def schedule_of(plan: Counts) -> dict[str, tuple[int, ...]]:
    return {str(vehicle): (1,) * insertions for vehicle, insertions in plan.items()}
