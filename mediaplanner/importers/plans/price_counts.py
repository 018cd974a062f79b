"""What a bare price is for, in a row that also counts panels, weeks or the like."""

from collections.abc import Collection
from itertools import combinations
from math import prod

from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.plans.cells import agrees, figure, texts_as
from mediaplanner.importers.plans.meanings import RATES, PlanRole, may_be_priced, proposed_role
from mediaplanner.importers.plans.row_reader import RowReader

_MOST_COUNTS = 3


def priced_count(
    reader: RowReader, row: int, base: float, units: float, totals: Collection[float], *, is_fee: bool
) -> float | None:
    """Find how often a row pays its price, if that is `base` times its other counts and not its `units`.

    One of the row's own `totals` shows it, or else the planner is asked.
    """
    cells, roles, labels = reader.cells, reader.roles, reader.table.labels
    numbers = {at: number for at in reader.table.side if (number := cells.number(row, at) or 0) >= 1}
    things = [at for at in numbers if at not in roles.by_column and may_be_priced(labels[at], cells.settled)]
    periods = [
        at
        for at in numbers
        if roles.by_column.get(at, proposed_role(labels[at])[0]) in (PlanRole.WEEKS, PlanRole.DAYS, *RATES)
    ]
    columns = [at for at in (*things, *periods * bool(things or is_fee)) if not numbers[at] % 1][
        :_MOST_COUNTS
    ]
    counts = {
        " x ".join(labels[at] for at in own): base * prod(numbers[at] for at in own)
        for size in range(len(columns))
        for own in combinations(columns, size + 1)
    }
    price = reader.amount(row, PlanRole.PRICE) or 0
    if totals:
        fitting = (n for n in (units, *counts.values()) for total in totals if agrees(price * n, total))
        return None if (count := next(fitting, units)) == units else count
    subject, every = reader.text(row, PlanRole.NAME) if is_fee else "media", [*counts][-1:]
    topics = {
        name: f"{subject} priced by {name}" + f" of {every[0]}" * (name not in every) for name in counts
    }
    if said := [count for name, count in counts.items() if not cells.is_open(topics[name])]:
        return said[0]
    if set(counts.values()) - {units}:
        choices = (texts_as(f"Price x {name}", [f"({topics[name]})"], UNUSED) for name in counts)
        problem = f"what is {figure(price)} the price of? As read, the row costs {figure(price * units)}."
        cell = (row, roles[PlanRole.PRICE])
        cells.confirm(f"{subject} not priced by {every[0]}", [cell], problem, "It is right as read", *choices)
    return None
