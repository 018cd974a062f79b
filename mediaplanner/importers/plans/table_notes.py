"""Which of the planner's answers about titles, headings and notes hold for a table."""

from collections.abc import Collection, Sequence

from mediaplanner.domain.plan import Period
from mediaplanner.importers.plans.cells import PlanCells
from mediaplanner.importers.plans.layout import PlanTable
from mediaplanner.importers.plans.meanings import BOOKED


def said_of_table(cells: PlanCells, tables: Sequence[PlanTable], at: int, named: Collection[int]) -> set[str]:
    """Gather what is said of all the rows of `tables[at]`, of which the `named` ones have a vehicle."""
    headings = [_heading(cells, table) for table in tables]
    below = set[str]().union(*headings[at + 1 :]) - {*tables[0].captions, *headings[at]}
    # A status ends at the next heading that needed an answer, and one among a table's lines stays there.
    last = max((n for n in range(at + 1) if headings[n] & cells.said.keys()), default=0)
    ended = set[str]().union(*headings[:last]) - headings[last]
    among = {
        text
        for table in tables
        for row in range(table.body.start, max((row for row in named if row in table.body), default=0))
        for text in cells.rows[row]
    }
    local = {BOOKED: ended | among, Period.WEEK: {label for table in tables for label in table.labels}}
    return {said for text, said in cells.said.items() if not (text in below or text in local.get(said, ()))}


def _heading(cells: PlanCells, table: PlanTable) -> set[str]:
    """Find the texts just above a table, unless they are a note at the foot of the one before."""
    filled, start = cells.grid.filled_rows, table.header.start
    row = max((row for row in filled if row < start), default=None)
    if row is None or (row + 1 < start and row - 1 in filled):
        return set()
    return set(cells.rows[row]).intersection(table.captions)
