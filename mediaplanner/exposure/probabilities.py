"""Personal probabilities: each respondent's chance of reading one issue of a vehicle."""

from dataclasses import dataclass

import numpy as np

from mediaplanner.domain.arrays import Floats, Ints
from mediaplanner.domain.readership import Kind, Readership
from mediaplanner.exposure.cells import Cells, pool_neighbours

SMALLEST_CLASS = 30
MOST_STATES_TO_CROSS = 64


@dataclass(frozen=True, eq=False)
class Tabled:
    """A vehicle with few possible answers, or states. `states` follows the cells' rows.

    `shares` and `p` are (cells, states). `observed` is the share of issues that each state says it read.
    """

    states: Ints
    shares: Floats
    p: Floats
    observed: Floats | None

    @property
    def is_small(self) -> bool:
        """Whether a table of its states against another vehicle's beats going through the respondents."""
        return bool(self.p.shape[1] <= MOST_STATES_TO_CROSS)

    def probabilities(self, cell: Ints | int, positions: Ints | slice) -> Floats:
        states = self.states[positions]
        return np.asarray(self.p[cell].take(states) if isinstance(cell, int) else self.p[cell, states])

    def answers(self, positions: slice) -> Floats | None:
        return None if self.observed is None else self.observed.take(self.states[positions])

    def moments(self, cells: Cells) -> tuple[Floats, Floats]:
        return (self.shares * self.p).sum(axis=1), (self.shares * self.p**2).sum(axis=1)


@dataclass(frozen=True, eq=False)
class Listed:
    """A vehicle with a probability for each respondent, read from the survey when it is needed."""

    readership: Readership
    rows: Ints

    def probabilities(self, cell: Ints | int, positions: Ints | slice) -> Floats:
        return self.readership.average_issue(self.rows[positions])

    def answers(self, positions: slice) -> Floats | None:
        read = self.readership.last_issue
        return None if read is None else read[self.rows[positions]].astype(np.float64)

    def moments(self, cells: Cells) -> tuple[Floats, Floats]:
        p = self.readership.average_issue(self.rows)
        return cells.means(p), cells.means(p * p)


def personal_probabilities(readership: Readership, repeat: float, cells: Cells) -> Tabled | Listed:
    if readership.kind is Kind.PROBABILITY:
        return Listed(readership, cells.rows)
    states, size = _states(readership, cells.rows)
    index = states if len(cells) == 1 else cells.codes * size + states
    shares = np.bincount(index, cells.weights, len(cells) * size).reshape(-1, size).astype(np.float64)
    if readership.kind is Kind.LABELS:
        return Tabled(states, shares, np.tile(readership.class_probabilities, (len(cells), 1)), None)
    if readership.kind is Kind.LAST_ISSUE_AND_CLASS:
        counts = np.bincount(index, minlength=len(cells) * size).reshape(-1, size)
        p = np.array([_class_shares(*cell) for cell in zip(shares, counts, strict=True)]).repeat(2, axis=1)
        return Tabled(states, shares, p, np.tile([0.0, 1.0], size // 2))
    issues = size - 1
    observed = np.arange(size) / issues
    trust = issues * repeat / (1 + (issues - 1) * repeat)
    p = trust * observed + (1 - trust) * (shares @ observed)[:, None]
    return Tabled(states, shares, p.clip(0, 1), observed)


def _states(readership: Readership, rows: Ints) -> tuple[Ints, int]:
    """Each row's answers as one small number, and how many such numbers there can be."""
    read, classes = readership.last_issue, readership.classes
    if classes is None:
        assert read is not None
        return read.take(rows).view(np.uint8), 2
    if readership.kind is Kind.LABELS:
        return classes.take(rows), len(readership.class_probabilities)
    if read is None:
        return classes.take(rows), (readership.issues or 1) + 1
    size = 2 * (int(classes.max()) + 1)
    return 2 * classes.take(rows).astype(np.min_scalar_type(size - 1)) + read.take(rows), size


def _class_shares(shares: Floats, counts: Ints) -> list[float]:
    """The share of each class that read the last issue, pooling classes that are thin or out of order."""
    pools = pool_neighbours((counts[::2] + counts[1::2]).tolist(), SMALLEST_CLASS)
    read, everyone = np.bincount(pools, shares[1::2]), np.bincount(pools, shares[::2] + shares[1::2])
    runs: list[tuple[float, float, int]] = []
    for run in zip(read.tolist(), everyone.tolist(), np.bincount(pools).tolist(), strict=True):
        while runs and runs[-1][0] * run[1] > run[0] * runs[-1][1]:
            lower = runs.pop()
            run = (run[0] + lower[0], run[1] + lower[1], run[2] + lower[2])
        runs.append(run)
    return [min(readers / weight, 1.0) for readers, weight, classes in runs for _ in range(classes)]


def loyalty(repeat: float, audience: Floats, mean_square: Floats) -> Floats:
    """`own` in each cell: the part of the repeat correlation that the probabilities do not carry."""
    room = audience - mean_square
    lacking = repeat * audience * (1 - audience) - (mean_square - audience**2)
    return np.asarray(np.divide(lacking, room, out=np.zeros_like(room), where=room > 1e-14).clip(0, 1))
