"""The convolution that gives a frequency distribution, for both models.

Arrays by respondent are (blocks, vehicles, WIDTH), with the vehicles in the model's order.
"""

import numpy as np

from mediaplanner.domain.arrays import Floats, Ints
from mediaplanner.exposure.compiled.lanes import (
    WIDTH,
    Lanes,
    compiled,
    every,
    greater,
    helper,
    largest,
    lesser,
    load,
    ratio,
    store,
    within,
)
from mediaplanner.exposure.compiled.unreached import thinned

# A level that nobody in a block reaches with this chance is dropped: far below the rounding of any total.
NEGLIGIBLE = 1e-15


@helper
def _own_counts(counts: Floats, p: Lanes, own: Lanes, issues: int) -> int:
    """Fill `counts` with the beta-binomial distribution of issues read; return its highest level."""
    store(counts, 0, 1.0)
    top = 0
    for issue in range(issues):
        pull = ratio(own, 1.0 + (issue - 1) * own) if issue else every(0.0)
        base = p - pull * issue * p
        carried = every(0.0)
        for x in range(top + 1):
            mass = load(counts, x)
            reads = mass * within(base + pull * x, 0.0, 1.0)
            store(counts, x, mass - reads + carried)
            carried = reads
        if issue < 8 or largest(carried) > NEGLIGIBLE * 1e-3:
            top += 1
            store(counts, top, carried)
    return top


@compiled
def own_distributions(reading: Floats, factor: float, loyalty: Floats, issues: int) -> Floats:
    """One vehicle's distribution of issues seen, as (respondents, issues + 1)."""
    seen = np.zeros((len(reading), issues + 1))
    inputs, counts = np.zeros((2, WIDTH)), np.empty((issues + 1, WIDTH))
    for start in range(0, len(reading), WIDTH):
        lanes = min(WIDTH, len(reading) - start)
        for lane in range(lanes):
            inputs[0, lane], inputs[1, lane] = reading[start + lane], loyalty[start + lane]
        p, own = thinned(load(inputs, 0), load(inputs, 1), factor)
        for x in range(_own_counts(counts, p, own, issues) + 1):
            for lane in range(lanes):
                seen[start + lane, x] = counts[x, lane]
    return seen


@helper
def _deposit(new: Floats, source: Floats, size: int, share: Lanes, level: int, extras: Floats) -> None:
    """Add `share` of `source` to `new`, moved up by `level` issues and by their extra advertisements."""
    for extra in range(extras.shape[1]):
        chance = extras[level, extra] if extras.shape[1] > 1 else 1.0
        if chance > NEGLIGIBLE * 1e-3:
            part, shift = share * chance, level + extra
            for k in range(size):
                store(new, k + shift, load(new, k + shift) + part * load(source, k))


@helper
def _split(
    rest: Floats, out: Floats, shift: int, first: int, size: int, q: Lanes, centre: Lanes, slope: Lanes
) -> tuple[Lanes, Lanes]:
    """Leave the share `q` of rest[first:size] in `rest`, tilted towards high k, and add the others to `out`.

    Returns the sums of k and of k squared over those left.
    """
    base = q - slope * centre
    mass, going = every(0.0), every(0.0)
    for k in range(first, size):
        here = load(rest, k)
        mass = mass + here
        going = going + here * within(base + slope * k, 0.0, 1.0)
    # Holding the chances within 0..1 gained or lost mass; scale them towards 0 or 1 to restore it.
    share = ratio(going, mass)
    lift = ratio(greater(q - share, 0.0), 1.0 - share)
    scale = 1.0 - lift - ratio(greater(share - q, 0.0), share)
    total, squares = every(0.0), every(0.0)
    for k in range(first, size):
        here = load(rest, k)
        on = here * lesser(lift + scale * within(base + slope * k, 0.0, 1.0), 1.0)
        store(rest, k, on)
        store(out, k + shift, load(out, k + shift) + greater(here - on, 0.0))
        total = total + on * k
        squares = squares + on * (k * k)
    return total, squares


@helper
def _add_related(
    new: Floats,
    rest: Floats,
    stopped: Floats,
    size: int,
    counts: Floats,
    top: int,
    covariance: Lanes,
    unreached: Lanes,
    extras: Floats,
) -> None:
    """Add a vehicle so as to keep its `counts`, its `covariance` with the total so far, and `unreached`."""
    mass, total, squares = every(0.0), every(0.0), every(0.0)
    for k in range(size):
        here = load(rest, k)
        mass, total, squares = mass + here, total + here * k, squares + here * (k * k)
    own_mean, own_variance = every(0.0), every(0.0)
    for x in range(top + 1):
        own_mean = own_mean + load(counts, x) * x
    for x in range(top + 1):
        own_variance = own_variance + load(counts, x) * (x - own_mean) * (x - own_mean)
    mean, regression = total, ratio(covariance, own_variance)
    beyond, excess = every(1.0), every(0.0)
    for x in range(top):
        beyond = greater(beyond - load(counts, x), 0.0)
        excess = excess - load(counts, x) * (x - own_mean)
        going, fresh = beyond, every(0.0)
        if x == 0:
            fresh = greater(load(rest, 0) - unreached, 0.0)
            store(new, 0, load(rest, 0) - fresh)
            going, mass = beyond - fresh, mass - load(rest, 0)
            store(rest, 0, fresh)
        q, centre = within(ratio(going, mass), 0.0, 1.0), ratio(total, mass)
        scatter = squares - total * centre
        slope = ratio(beyond * mean + regression * excess - going * centre, scatter - 1e-12 * squares)
        slope = within(slope, -1e3, 1e3)
        first = 1 if x == 0 else 0
        if extras.shape[1] == 1:
            total, squares = _split(rest, new, x, first, size, q, centre, slope)
        else:
            for k in range(size):
                store(stopped, k, 0.0)
            total, squares = _split(rest, stopped, 0, first, size, q, centre, slope)
            _deposit(new, stopped, size, every(1.0), x, extras)
        mass = beyond
    _deposit(new, rest, size, every(1.0), top, extras)


@compiled
def convolve(
    p: Floats,
    own: Floats,
    covariance: Floats,
    unreached: Floats,
    weights: Floats,
    issues: Ints,
    advertisements: Ints,
    extras: Floats,
    threshold: int,
) -> tuple[Floats, Floats]:
    """The weighted frequency distribution, and each respondent's chance of fewer than `threshold` exposures.

    `covariance` is that of a vehicle's issues read with the exposures to those before it, and `unreached`
    the chance of no exposure up to and including it. `extras` joins the tables of `extra_advertisements`.
    """
    blocks, vehicles, _ = p.shape
    rows = advertisements.sum() + 1
    space = np.zeros((5 * rows + 1) * WIDTH)
    start = (-np.int64(space.ctypes.data) % 64) // 8  # Vectors load fastest from the start of a cache line.
    work = space[start : start + 5 * rows * WIDTH].reshape(5, rows * WIDTH)
    old, new, stopped, counts, sums = work[0], work[1], work[2], work[3], work[4]
    below = np.empty(blocks * WIDTH)
    for block in range(blocks):
        store(old, 0, 1.0)
        size, table_end = 1, 0
        for vehicle in range(vehicles):
            at, n, spare = (
                block * vehicles + vehicle,
                issues[vehicle],
                advertisements[vehicle] - issues[vehicle],
            )
            table_start, table_end = table_end, table_end + (n + 1) * (spare + 1)
            if largest(load(p, at)) == 0.0:
                continue
            table = extras[table_start:table_end].reshape(n + 1, spare + 1)
            top = _own_counts(counts, load(p, at), load(own, at), n)
            grown = size + top + spare
            for k in range(grown):
                store(new, k, 0.0)
            linked = load(covariance, at)
            if largest(linked * linked) == 0.0:
                for x in range(top + 1):
                    _deposit(new, old, size, load(counts, x), x, table)
            else:
                _add_related(new, old, stopped, size, counts, top, linked, load(unreached, at), table)
            old, new, size = new, old, grown
            while size > 1 and largest(load(old, size - 1)) < NEGLIGIBLE:
                size -= 1
        fewer = every(0.0)
        for k in range(size):
            store(sums, k, load(sums, k) + load(weights, block) * load(old, k))
            if k < threshold:
                fewer = fewer + load(old, k)
        store(below, block, fewer)
    shares = np.zeros(rows)
    for k in range(rows):
        for lane in range(WIDTH):
            shares[k] += sums[k * WIDTH + lane]
    return shares, below
