"""An order of vehicles in which those with the same readers stand together."""

import numpy as np

from mediaplanner.domain.arrays import Floats


def clustered_order(correlations: Floats) -> list[int]:
    """The leaves of an average-linkage tree on a symmetric matrix; NaN counts as no correlation.

    At each merge the two branches are turned so that their most alike ends meet.
    """
    alike = np.nan_to_num(correlations)
    between = alike.copy()
    np.fill_diagonal(between, -np.inf)
    branches = {leaf: [leaf] for leaf in range(len(alike))}
    while len(branches) > 1:
        first, second = sorted(divmod(int(between.argmax()), len(between)))
        left, right = branches[first], branches.pop(second)
        merged = (len(left) * between[first] + len(right) * between[second]) / (len(left) + len(right))
        between[first] = between[:, first] = merged
        between[second] = between[:, second] = -np.inf
        turns = [(a, b) for a in (left, left[::-1]) for b in (right, right[::-1])]
        left, right = max(turns, key=lambda turn: alike[turn[0][-1], turn[1][0]])
        branches[first] = left + right
    return branches.get(0, [])
