"""Bursts side by side that have figures of their own, as in "Start|End|GRPs|Start|End|GRPs"."""

from collections.abc import Sequence
from dataclasses import replace

from mediaplanner.domain.plan import DateRange
from mediaplanner.importers.plans.columns import Roles
from mediaplanner.importers.plans.meanings import DATED, QUANTITIES, RATES, PlanRole
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.review import Cell

_TOTALS = (*QUANTITIES, PlanRole.COST, PlanRole.GROSS)


def burst_readers(reader: RowReader) -> list[RowReader]:
    """Make a reader for each burst, if the bursts have more than dates."""
    roles, bursts = reader.roles, list[dict[PlanRole, int]]([{}])
    for at in roles.columns_of(PlanRole.MORE_DATES):
        if not (role := roles.repeated_by(at)):
            return [reader]
        bursts += [{}] * (role is PlanRole.DATE)
        bursts[-1][role] = at
    figures = [at for own in bursts for role, at in own.items() if role not in DATED]
    if not any(reader.cells.number(row, at) for at in figures for row in reader.table.body):
        return [reader]
    kept = [(role, at) for at, role in roles.by_column.items() if role is not PlanRole.MORE_DATES]
    return [replace(reader, roles=Roles((role, own.get(role, at)) for role, at in kept)) for own in bursts]


def burst_shares(
    row: int, bursts: Sequence[tuple[RowReader, Sequence[DateRange]]]
) -> list[dict[Cell, float]]:
    """Divide the totals that are for a whole row among its bursts: by their own totals, or their weight."""
    columns = {role: {reader.roles.get(role, -1) for reader, _ in bursts} for role in _TOTALS}
    weights = [
        next(filter(None, (reader.number(row, role) for role in _TOTALS if len(columns[role]) > 1)), 0)
        or sum(each.days for each in flights) * max(reader.number(row, role) or 0 for role in RATES)
        or 1
        for reader, flights in bursts
    ]
    shared = [min(own) for own in columns.values() if len(own) == 1]
    return [{(row, at): weight / sum(weights) for at in shared} for weight in weights]
