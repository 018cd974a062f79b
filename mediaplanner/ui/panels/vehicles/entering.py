"""What text typed or pasted into the vehicles' table means."""

from collections.abc import Sequence
from dataclasses import replace

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.project import Project
from mediaplanner.domain.survey import Survey
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.files.rates.terms import interval_of
from mediaplanner.reports.audience.vehicles import Fact
from mediaplanner.ui.widgets.table import CellEdit
from mediaplanner.ui.widgets.text import typed_number
from mediaplanner.workspace.edits import vehicles

COUNTED = (Fact.AUDIENCE, Fact.THOUSANDS, Fact.INDEX, Fact.SOURCE)


def enter(project: Project, ids: Sequence[str], edits: Sequence[CellEdit]) -> Project:
    """`ids` are those of the table's rows. One bad cell refuses the whole block."""
    survey = project.survey
    changed: dict[str, Vehicle] = {}
    for edit in edits:
        vehicle = changed.get(ids[edit.row]) or survey.by_id[ids[edit.row]]
        try:
            changed[vehicle.id] = _entered(survey, vehicle, Fact(edit.column), edit.text)
        except InputError as error:
            cause = str(error) if vehicle.name in str(error) else f"{vehicle.name}: {error}"
            raise InputError(f"{cause} Nothing was changed.") from error
    return vehicles.change(project, changed.values())


def _entered(survey: Survey, vehicle: Vehicle, fact: Fact, text: str) -> Vehicle:
    match fact:
        case Fact.NAME:
            return replace(vehicle, name=text)
        case Fact.GROUP:
            return replace(vehicle, group=text)
        case Fact.INTERVAL:
            return replace(vehicle, interval=interval_of(text))
    number = typed_number(text)
    if number is None:
        is_exposure = fact in (Fact.FACTOR, Fact.PUBLISHED)
        return replace(vehicle, factor=1.0) if is_exposure else replace(vehicle, repeat=None)
    fraction = number / 100 if "%" in text else number
    match fact:
        case Fact.TURNOVER:
            # Publishers print turnover both as 0.35 and as 35.
            return vehicles.with_turnover(survey, vehicle, fraction if number < 1 else number / 100)
        case Fact.TWO_ISSUE_REACH:
            return vehicles.with_two_issue_reach(survey, vehicle, number / 100)
        case Fact.REPEAT:
            return replace(vehicle, repeat=fraction)
        case Fact.FACTOR:
            return replace(vehicle, factor=fraction)
    if "%" in text or survey.universe is None:
        return vehicles.with_published_audience(survey, vehicle, number / 100)
    is_in_people = text[-1].isalpha()  # "450k" and "1.2m" say their own size.
    return vehicles.with_published_audience(
        survey, vehicle, number * (1 if is_in_people else 1000) / survey.universe
    )
