"""Counting one vehicle against others, in the form that calibration needs."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from mediaplanner.domain.arrays import Floats, Ints
from mediaplanner.exposure.cells import Cells
from mediaplanner.exposure.probabilities import Listed, Tabled


@dataclass(frozen=True, eq=False)
class Counted:
    """Arrays are (others, cells): the mean products of the pair's probabilities, and of their answers.

    `solve` turns the mean covariances that are wanted into ρ.
    """

    others: list[int]
    probabilities: Floats
    answers: Floats
    solve: Callable[[Floats], Floats]


def overlap_growth(first: Floats | int, second: Floats, persistence: Floats | float) -> Floats:
    """g: the covariance of two vehicles' counts over so many issues, in units of one issue each."""
    pairs = first * second
    return (1 - persistence) * np.sqrt(pairs) + persistence * pairs


def count_pairs(
    cells: Cells, states: Ints, index: int, mine: Tabled | Listed, others: Mapping[int, Tabled | Listed]
) -> Iterator[Counted]:
    """`states` holds every tabled vehicle's states, a row for each index."""
    tabled: dict[int, dict[int, Tabled]] = {}
    for other, theirs in others.items():
        if isinstance(mine, Tabled) and isinstance(theirs, Tabled) and mine.is_small and theirs.is_small:
            tabled.setdefault(theirs.p.shape[1], {})[other] = theirs
        else:
            yield _by_respondent(cells, mine, other, theirs)
    for alike in tabled.values():
        assert isinstance(mine, Tabled)
        yield _by_table(cells, states, index, mine, alike)


def _by_table(cells: Cells, states: Ints, index: int, mine: Tabled, others: Mapping[int, Tabled]) -> Counted:
    from mediaplanner.exposure.compiled.calibration import cross_tables, solve_tables

    shares = np.array([other.shares for other in others.values()])
    p = np.array([other.p for other in others.values()])
    tables = cross_tables(
        states, index, np.array(list(others)), mine.p.shape[1], cells.starts, cells.weights, shares
    )
    observed = np.array([_observed(other) for other in others.values()])
    return Counted(
        list(others),
        _mean_product(tables, mine.p, p),
        _mean_product(tables, _observed(mine), observed[:, None]),
        lambda wanted: solve_tables(tables, mine.p, p, wanted),
    )


def _mean_product(tables: Floats, by_row: Floats, by_column: Floats) -> Floats:
    return np.asarray(((tables * by_column[..., None, :]).sum(axis=-1) * by_row).sum(axis=-1))


def _observed(reading: Tabled) -> Floats:
    return np.zeros(reading.p.shape[1]) if reading.observed is None else reading.observed


def _by_respondent(cells: Cells, mine: Tabled | Listed, other: int, theirs: Tabled | Listed) -> Counted:
    from mediaplanner.exposure.compiled.calibration import solve

    groups = [
        (cells.weights[span], mine.probabilities(cell, span), theirs.probabilities(cell, span))
        for cell, span in enumerate(cells.spans)
    ]
    first, second = mine.answers(slice(None)), theirs.answers(slice(None))
    answers = np.zeros(len(cells)) if first is None or second is None else cells.means(first * second)
    return Counted(
        [other],
        np.array([[weights @ (p * q) for weights, p, q in groups]]),
        answers[None],
        lambda wanted: np.array(
            [[solve(*group, value) for group, value in zip(groups, wanted[0], strict=True)]]
        ),
    )
