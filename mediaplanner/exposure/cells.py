"""The groups of respondents inside which the model is fitted."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mediaplanner.domain.arrays import Floats, Ints
from mediaplanner.domain.rules import segment_codes, select, target_rows
from mediaplanner.domain.survey import Survey

SMALLEST_SEGMENT = 100


@dataclass(frozen=True, eq=False)
class Cells:
    """`rows` are positions in the survey, cell after cell; cell c is rows[starts[c]:starts[c + 1]].

    `codes` and `weights` follow `rows`, and the weights sum to 1 in each cell. `shares` are the cells' sizes.
    """

    rows: Ints
    starts: Ints
    codes: Ints
    weights: Floats
    shares: Floats

    def __len__(self) -> int:
        return len(self.shares)

    @property
    def spans(self) -> list[slice]:
        return [slice(start, stop) for start, stop in pairwise(self.starts)]

    def reweighted(self, multipliers: Floats) -> "Cells":
        return _weighted(self.rows, self.codes, self.weights * self.shares[self.codes] * multipliers)

    def means(self, values: Floats) -> Floats:
        """The weighted mean in each cell of one value per row."""
        return np.add.reduceat(values * self.weights, self.starts[:-1])


def cells_of(survey: Survey, rule: str, segments: tuple[str, ...], alongside: tuple[str, ...]) -> Cells:
    """The target's respondents, split by membership of the targets beside it and then by segment."""
    rows = target_rows(survey, rule)
    codes: Ints = np.zeros(len(rows), dtype=np.intp)
    for other in alongside:
        codes = np.unique(2 * codes + select(survey, other).members[rows], return_inverse=True)[1]
    if segments:
        codes = _split_by_segment(codes, segment_codes(survey, segments)[0][rows])
    order = np.argsort(codes, kind="stable")
    return _weighted(rows[order], codes[order], survey.weights[rows[order]])


def _weighted(rows: Ints, codes: Ints, weights: Floats) -> Cells:
    starts = np.concatenate([[0], np.cumsum(np.bincount(codes))])
    totals = np.add.reduceat(weights, starts[:-1])
    return Cells(rows, starts, codes, weights / totals[codes], totals / totals.sum())


def _split_by_segment(groups: Ints, segments: Ints) -> Ints:
    codes, used = np.empty_like(groups), 0
    for group in range(groups.max() + 1):
        inside = groups == group
        pools = pool_neighbours(np.bincount(segments[inside]).tolist(), SMALLEST_SEGMENT)
        codes[inside] = used + np.array(pools)[segments[inside]]
        used += pools[-1] + 1
    return codes


def pool_neighbours(counts: list[int], least: int) -> list[int]:
    """A pool number for each count. One under `least` joins the next, and a thin last pool the one before."""
    pools, pool, held = [], 0, 0
    for count in counts:
        if held >= least:
            pool, held = pool + 1, 0
        pools.append(pool)
        held += count
    return [min(number, max(pool - 1, 0)) for number in pools] if held < least else pools
