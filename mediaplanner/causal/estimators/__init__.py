"""The four estimators. Each returns θ = -ln(1 - IP) by column, with NaN where it cannot be estimated."""

from dataclasses import replace

from mediaplanner.causal.estimators.least_squares import direct
from mediaplanner.causal.estimators.likelihood import MIN_PENALTY, choose_penalty, likelihood
from mediaplanner.causal.estimators.subsets import pairs, singles
from mediaplanner.causal.observations import Cells
from mediaplanner.domain.arrays import Bools, Floats
from mediaplanner.domain.rank_settings import Estimator, Method


def estimate(
    cells: Cells, estimator: Estimator, is_vehicle: Bools, start: Floats | None = None
) -> tuple[Floats, Estimator]:
    """θ, and the estimator with the penalty that it used. `start` is a nearby θ, to save steps."""
    match estimator.method:
        case Method.SINGLES:
            return singles(cells), estimator
        case Method.PAIRS:
            return pairs(cells, estimator), estimator
        case Method.DIRECT:
            return direct(cells, estimator), estimator
    penalty = estimator.penalty
    if penalty is None:
        start = likelihood(cells, MIN_PENALTY, is_vehicle, start)
        penalty = choose_penalty(cells, start, is_vehicle)
    return likelihood(cells, penalty, is_vehicle, start), replace(estimator, penalty=penalty)
