"""Each respondent's chance of seeing nothing, in closed form: all that 1+ reach needs.

Arrays by respondent are (blocks, vehicles, WIDTH), with the vehicles in the model's order.
"""

import numpy as np

from mediaplanner.domain.arrays import Floats, Ints
from mediaplanner.exposure.compiled.lanes import (
    Lanes,
    compiled,
    every,
    greater,
    helper,
    lesser,
    load,
    ratio,
    root,
    store,
    within,
)


@helper
def thinned(p: Lanes, own: Lanes, factor: float) -> tuple[Lanes, Lanes]:
    """p and own for seeing the advertisement, which a reader of the issue does with chance `factor`."""
    return p * factor, own * ratio(factor - p * factor, 1.0 - p * factor)


@helper
def _missed(p: Lanes, own: Lanes, issues: int) -> Lanes:
    """B(0): the chance of reading none of a vehicle's issues."""
    missed = 1.0 - p if issues else every(1.0)
    for issue in range(1, issues):
        missed = missed * (1.0 - p * ratio(1.0 - own, 1.0 + (issue - 1) * own))
    return missed


@helper
def _pair_covariance(rho: float, p: Lanes, sigma: Lanes, other: Lanes, other_sigma: Lanes) -> Lanes:
    both = p * other
    return within(rho * sigma * other_sigma, greater(p + other - 1.0, 0.0) - both, lesser(p, other) - both)


@compiled
def describe(
    reading: Floats, factors: Floats, loyalty: Floats, issues: Ints, loads: Floats, rho: Floats, scale: Floats
) -> tuple[Floats, Floats, Floats, Floats]:
    """The inputs of `convolve`: p, own, covariance and unreached."""
    blocks, vehicles, width = reading.shape
    p, own = np.empty_like(reading), np.empty_like(reading)
    covariance, unreached = np.empty_like(reading), np.empty_like(reading)
    sigma = np.empty((vehicles, width))
    for block in range(blocks):
        start = block * vehicles
        mean, variance, nothing = every(0.0), every(0.0), every(1.0)
        for m in range(vehicles):
            reads, n = load(reading, start + m), issues[m]
            spread = root(reads * (1.0 - reads))
            store(sigma, m, spread)
            sees = reads * factors[m]
            loyal = loyalty[m] * ratio(factors[m] - sees, 1.0 - sees)
            by_issue, by_advertisement = every(0.0), every(0.0)
            for other in range(m):
                if rho[m, other] != 0.0:
                    pair = _pair_covariance(
                        rho[m, other], reads, spread, load(reading, start + other), load(sigma, other)
                    )
                    by_issue = by_issue + pair * scale[m, other]
                    by_advertisement = by_advertisement + pair * (scale[m, other] * loads[other])
            missed = _missed(sees, loyal, n)
            own_mean = n * sees
            own_variance = own_mean * (1.0 - sees) * (1.0 + (n - 1) * loyal)
            lift = 1.0 + by_issue * ratio(own_mean, own_variance) * ratio(mean, variance)
            nothing = within(
                nothing * missed * lift, greater(nothing + missed - 1.0, 0.0), lesser(nothing, missed)
            )
            mean, variance = mean + own_mean, variance + own_variance + 2.0 * by_issue
            store(p, start + m, sees)
            store(own, start + m, loyal)
            store(covariance, start + m, by_advertisement)
            store(unreached, start + m, nothing)
    return p, own, covariance, unreached
