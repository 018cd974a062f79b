"""Edits of the chosen plan as a whole, and of its lines."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from mediaplanner.domain.booking import with_more, within_dates
from mediaplanner.domain.calendar import next_quarter
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.plan import Line, Plan, Span
from mediaplanner.domain.project import Project
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.workspace.edits import collections


def new_plan(project: Project, today: date) -> Project:
    """An empty plan with the dates and budget of the chosen one, or else for next quarter."""
    name = f"Plan {len(project.plans) + 1}"
    if project.plans:
        return collections.add(project, "plans", replace(project.plan, name=name, lines=()))
    quarter = next_quarter(today)
    return collections.add(project, "plans", Plan(name, quarter.start, quarter.end))


def duplicate_plan(project: Project) -> Project:
    return collections.add(project, "plans", project.plan)


def delete_plan(project: Project) -> Project:
    """The last plan gives way to an empty one, so that there is always a schedule to drop on."""
    left = collections.remove(project, "plans", project.plan.name)
    return (
        left if left.plans else collections.add(left, "plans", replace(project.plan, name="Plan 1", lines=()))
    )


def revise(project: Project, **changes: Any) -> Project:
    return collections.put(project, "plans", replace(project.plan, **changes))


def with_lines(project: Project, lines: Iterable[Line]) -> Project:
    return revise(project, lines=tuple(lines))


def set_dates(project: Project, start: date, end: date) -> Project:
    """Insertions that would fall outside move to issues inside. A start past the end moves the end too."""
    plan = project.plan
    if start > end and end == plan.end:
        end = start + (plan.end - plan.start)
    project = revise(project, start=start, end=end)
    span = project.plan.dates
    return with_lines(project, (within_dates(line, vehicle_of(project, line), span) for line in plan.lines))


def book(project: Project, vehicles: Sequence[str], when: Span | None = None) -> Project:
    """One more insertion in each vehicle: in `when`, or else in the best free issue."""
    if not project.plans:
        project = new_plan(project, date.today())
    dates = project.plan.dates
    for vehicle in vehicles:
        project, position = line_for(project, vehicle)
        line = project.plan.lines[position]
        project = put_line(
            project, position, with_more(line, vehicle_of(project, line), when or dates, 1, dates)
        )
    return project


def line_for(project: Project, vehicle: str) -> tuple[Project, int]:
    """The position of the vehicle's line, which is added if need be."""
    lines = project.plan.lines
    for position, line in enumerate(lines):
        if line.vehicle == vehicle:
            return project, position
    return with_lines(project, (*lines, Line(vehicle))), len(lines)


def add_unit_line(project: Project, position: int) -> Project:
    """A second line for the same vehicle, in a unit that it does not use yet."""
    lines, vehicle = project.plan.lines, project.plan.lines[position].vehicle
    units = project.rate_card.units(vehicle)
    used = {line.unit or next(iter(units), "") for line in lines if line.vehicle == vehicle}
    added = Line(vehicle, unit=next((unit for unit in units if unit not in used), ""))
    return with_lines(project, (*lines[: position + 1], added, *lines[position + 1 :]))


def put_line(project: Project, position: int, line: Line) -> Project:
    lines = project.plan.lines
    return with_lines(project, (*lines[:position], line, *lines[position + 1 :]))


def revise_lines(project: Project, positions: Collection[int], **changes: Any) -> Project:
    lines = enumerate(project.plan.lines)
    return with_lines(project, (replace(line, **changes) if at in positions else line for at, line in lines))


def remove_lines(project: Project, positions: Collection[int]) -> Project:
    return with_lines(project, (line for at, line in enumerate(project.plan.lines) if at not in positions))


def vehicle_of(project: Project, line: Line) -> Vehicle:
    if line.vehicle not in project.survey.by_id:
        raise InputError(f'"{line.vehicle}" is not in {project.survey.name}. Remove its line first.')
    return project.survey.by_id[line.vehicle]
