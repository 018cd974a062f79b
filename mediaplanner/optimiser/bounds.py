"""How good a plan could be, for searches that end without a proof.

Each respondent's chance of being reached is bounded by a straight line in the vehicles' separate
contributions, which leaves a knapsack. Any choice of lines gives a valid bound; Frank-Wolfe steps on the
relaxed plan choose good ones. Limits other than the budget and the insertions allowed are ignored.
"""

from collections.abc import Callable, Iterator

import numpy as np

from mediaplanner.domain.arrays import Floats, Ints
from mediaplanner.domain.progress import Progress
from mediaplanner.optimiser.kernels.product import class_sums, pattern_sums
from mediaplanner.optimiser.kernels.tree import knapsack
from mediaplanner.optimiser.stand_in import StandIn

Tangent = Callable[[Floats], tuple[Floats, Floats]]

_STEPS = 40
_VISITS = 100_000_000


def lines_above(
    stand_in: StandIn, one_plus: bool, costs: Floats, budget: float, levels: Ints, progress: Progress
) -> Iterator[tuple[float, float]]:
    """Pairs (a, r) such that no plan is worth more than a + r·(its cost − budget)."""
    yield from _lines(stand_in, stand_in.credit, _any_overlap, costs, budget, levels, progress)
    if stand_in.independent and one_plus and stand_in.credit.max() < 1:
        hazards = -np.log1p(-stand_in.credit)
        yield from _lines(stand_in, hazards, _no_overlap, costs, budget, levels, progress)


def _any_overlap(total: Floats) -> tuple[Floats, Floats]:
    """However the vehicles overlap, the chance is at most min(1, total credit) ≤ 1 − s + s·total."""
    slope = np.clip(0.5 + 2 * (1 - total), 0.0, 1.0)
    return 1 - slope, slope


def _no_overlap(total: Floats) -> tuple[Floats, Floats]:
    """With independent vehicles the chance is 1 − exp(−total hazard), which lies under its tangents."""
    slope = np.exp(-total)
    return 1 - slope * (1 + total), slope


def _lines(
    stand_in: StandIn,
    amounts: Floats,
    tangent: Tangent,
    costs: Floats,
    budget: float,
    levels: Ints,
    progress: Progress,
) -> Iterator[tuple[float, float]]:
    patterns, top = stand_in.patterns, stand_in.product.top
    vehicles, sizes = np.arange(len(costs)), np.diff(patterns.first)
    allowed = np.isfinite(costs)
    prices = np.where(allowed, costs, 0.0)

    def totals(plan: Ints) -> Floats:
        return pattern_sums(patterns, amounts[np.arange(len(amounts)), np.repeat(plan, sizes)])

    def bought_at(rate: float) -> tuple[Ints, float]:
        plan = np.where(allowed, gains - rate * prices, -np.inf).argmax(axis=1)
        return plan, float(prices[vehicles, plan].sum())

    relaxed, sums = totals(levels), np.empty(len(amounts), np.complex128)
    for step in range(int(np.clip(_VISITS // (len(patterns.members) + 1), 8, _STEPS))):
        progress.check()
        intercept, slope = tangent(relaxed)
        class_sums(patterns, (top * patterns.weights * slope).astype(np.complex128), sums)
        gains = np.add.reduceat(sums.real[:, None] * amounts, patterns.first[:-1])
        most, rate = knapsack(gains, costs, vehicles, budget)
        yield top * float(patterns.weights @ intercept) + most, rate
        (under, low), (over, high) = bought_at(rate * 1.000001), bought_at(rate * 0.999999)
        part = (budget - low) / (high - low) if low < budget < high else 0.0
        relaxed += ((1 - part) * totals(under) + part * totals(over) - relaxed) * 2 / (step + 8)
