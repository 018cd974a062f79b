"""Telling a table's totals from its lines, and checking the lines against them."""

import re
from collections.abc import Collection, Iterator, Sequence

from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.plans.cells import TICKS, PlanCells, agrees, figure, row_as
from mediaplanner.importers.plans.meanings import DELIVERY, SPEND, figures_named, scale_of
from mediaplanner.importers.review import Cell

_BALANCE = re.compile(r"(?i)budget (left|remaining)")
_OTHER_MEASURE = 50  # A total so many times its lines is of something else, such as money under insertions.


class TableTotals:
    """Adds up the `lines` of a table, in the `columns` that can be added.

    A total may leave out the lines in any one of the sets `optional`, such as those that are cancelled.
    """

    def __init__(
        self,
        cells: PlanCells,
        lines: Sequence[int],
        columns: Sequence[int],
        optional: Sequence[Collection[int]],
    ) -> None:
        self._cells, self._lines, self._columns, self._optional = cells, lines, columns, [(), *optional]

    def is_sum(self, row: int, fewest: int, periods: Collection[int]) -> bool:
        """Whether a row's figures are those of at least `fewest` lines next to it, added up."""
        stated = self._stated(row)
        if stated.keys() & set(periods):
            stated = dict.fromkeys(periods, 0.0) | stated
        return bool(stated) and any(
            len(run) >= fewest and all(self._fits(value, run, at) for at, value in stated.items())
            for run in self._runs(row)
        )

    def check(self, row: int, periods: Collection[int]) -> dict[Cell, float]:
        """Ask about a total that no run of lines adds up to. Return what it has of another measure."""
        texts, runs, others = self._cells.rows[row], list(self._runs(row)), dict[int, float]()
        if any(DELIVERY.fullmatch(text) or _BALANCE.match(text) for text in texts):
            return {}
        is_money = any(figures_named(text) == SPEND for text in texts)
        for at, value in self._stated(row).items() if runs else ():
            sums = [self._sum(run, at) for run in runs]
            if any(self._fits(value, run, at) for run in runs) or (
                at in periods and not is_money and self._has_words(at)
            ):
                continue
            is_larger = value > _OTHER_MEASURE * max(sums)
            has_share = any("%" in self._cells.text(line, at) for line in self._lines)
            is_other = is_money or is_larger if at in periods else is_money and is_larger
            if has_share or is_other or not any(sums):
                others[at] = value
            elif not self._cells.is_asked(row):
                nearest = min(sums, key=lambda total: abs(total - value))
                problem = f"the total is {figure(value)}, but its lines add up to {figure(nearest)}."
                self._cells.ask((row, at), problem, row_as(row, UNUSED))
        across = {at: value for at, value in others.items() if at in periods}
        found = {(row, at): value for at, value in others.items() if at not in periods}
        scale = max(map(scale_of, texts))
        return found | ({(row, min(across)): scale * sum(across.values())} if across else {})

    def _stated(self, row: int) -> dict[int, float]:
        columns = (at for at in self._columns if "%" not in self._cells.text(row, at))
        return {at: value for at in columns if (value := self._cells.number(row, at))}

    def _has_words(self, at: int) -> bool:
        return any(re.search(r"[^\W\dxX]", self._cells.rows[row][at]) for row in self._lines)

    def _runs(self, row: int) -> Iterator[Sequence[int]]:
        """List the lines above the row and those below it, as far as each break between lines."""
        for side in (
            [at for at in reversed(self._lines) if at < row],
            [at for at in self._lines if at > row],
        ):
            ends = [n for n in range(1, len(side)) if abs(side[n] - side[n - 1]) > 1][:12]
            yield from (side[:end] for end in (*ends, len(side)) if end)
        if others := [at for at in self._lines if at != row]:
            yield others

    def _sum(self, run: Sequence[int], at: int) -> float:
        cells = self._cells
        return sum(cells.number(row, at) or float(cells.rows[row][at] in TICKS) for row in run)

    def _fits(self, value: float, run: Sequence[int], at: int) -> bool:
        return any(
            agrees(value, self._sum([row for row in run if row not in left_out], at), len(run))
            for left_out in self._optional
        )
