"""Edits of the chosen plan's cells. A cell is a line's position and a calendar column's position."""

from collections.abc import Iterable, Mapping, Sequence

from mediaplanner.domain.booking import count_in, with_count, with_more
from mediaplanner.domain.calendar import columns, has_issue
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.project import Project
from mediaplanner.workspace.edits.plans import put_line, vehicle_of, with_lines

Cell = tuple[int, int]
_OUTSIDE = "That would put insertions outside the plan's dates. Extend the dates first."


def set_counts(project: Project, counts: Mapping[Cell, int], *, snap: bool = True) -> Project:
    """Where no issue appears in a cell, its count joins the issue on sale or, without `snap`, is skipped."""
    plan, spans = project.plan, columns(project.plan)
    lines, astray = list(plan.lines), []
    for (position, column), count in counts.items():
        if column >= len(spans):
            if count:
                raise InputError(_OUTSIDE)
            continue
        line, span = lines[position], spans[column]
        vehicle = vehicle_of(project, line)
        if has_issue(vehicle.interval, span) or count <= count_in(line, span):
            lines[position] = with_count(line, vehicle, span, count)
        elif snap:
            astray.append(((position, column), count - count_in(line, span)))
    return _add_counts(with_lines(project, lines), astray)


def set_total(project: Project, position: int, count: int) -> Project:
    """Give a line `count` insertions over the plan's dates."""
    line = project.plan.lines[position]
    return put_line(project, position, with_count(line, vehicle_of(project, line), project.plan.dates, count))


def counts_of(project: Project, cells: Iterable[Cell]) -> dict[Cell, int]:
    lines, spans = project.plan.lines, columns(project.plan)
    return {(position, column): count_in(lines[position], spans[column]) for position, column in cells}


def step(project: Project, cells: Iterable[Cell], by: int) -> Project:
    """Raise or lower each cell that has an issue."""
    counts = counts_of(project, cells)
    return set_counts(project, {cell: max(count + by, 0) for cell, count in counts.items()}, snap=False)


def move(project: Project, moves: Mapping[Cell, Cell], *, keep: bool = False) -> Project:
    """Add each cell's insertions to its destination's, and unless `keep`, empty it."""
    counts = {cell: count for cell, count in counts_of(project, moves).items() if count}
    last = len(columns(project.plan)) - 1
    if any(not 0 <= moves[cell][1] <= last for cell in counts):
        raise InputError(_OUTSIDE)
    emptied = project if keep else set_counts(project, dict.fromkeys(counts, 0))
    return _add_counts(emptied, [(moves[cell], count) for cell, count in counts.items()])


def fill(project: Project, positions: Sequence[int], pattern: range, over: range) -> Project:
    """Repeat the columns `pattern` of each line through the columns `over`, where there are issues."""
    counts = counts_of(project, ((position, column) for position in positions for column in pattern))
    filled = {
        (position, column): counts[position, pattern[(column - pattern.start) % len(pattern)]]
        for position in positions
        for column in over
    }
    return set_counts(project, filled, snap=False)


def _add_counts(project: Project, additions: Iterable[tuple[Cell, int]]) -> Project:
    plan, spans = project.plan, columns(project.plan)
    lines = list(plan.lines)
    for (position, column), count in additions:
        line = lines[position]
        lines[position] = with_more(line, vehicle_of(project, line), spans[column], count, plan.dates)
    return with_lines(project, lines)
