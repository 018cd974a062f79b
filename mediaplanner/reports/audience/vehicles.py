"""The vehicles, their audiences in the target, and what the reach models take for each."""

from enum import IntEnum

import numpy as np

from mediaplanner.domain.crosstab_settings import Figure
from mediaplanner.domain.progress import SILENT, Progress
from mediaplanner.domain.project import Project
from mediaplanner.domain.reach_settings import ReachSettings
from mediaplanner.domain.survey import Survey
from mediaplanner.exposure.audience import audiences
from mediaplanner.exposure.repeat import Source, repeat_of, turnover, two_issue_reach
from mediaplanner.reports.audience.counts import count_crosstab
from mediaplanner.reports.table import FINE_PERCENT, PERCENT, TWO_DECIMALS, WHOLE, Column, Table

_TWO_ISSUES, _EXPOSURE = "Two issues, among everybody", "Exposure"


class Fact(IntEnum):
    """The table's columns."""

    NAME = 0
    GROUP = 1
    INTERVAL = 2
    AUDIENCE = 3
    THOUSANDS = 4
    INDEX = 5
    TURNOVER = 6
    TWO_ISSUE_REACH = 7
    REPEAT = 8
    SOURCE = 9
    FACTOR = 10
    PUBLISHED = 11


def vehicles_table(project: Project, progress: Progress = SILENT) -> Table:
    survey, target = project.survey, project.target
    ids = [vehicle.id for vehicle in survey.media]
    counts = count_crosstab(survey, [target], (), ids, progress)
    sample, thousands, coverage, _, index = (counts.figures[figure][:, 0] for figure in Figure)
    repeats, assumed = _repeat_columns(survey, project.reach)
    over = "In the target"
    columns = (
        Column("Vehicle", survey.vehicles),
        Column("Group", [vehicle.group for vehicle in survey.media]),
        Column(
            "Interval",
            [vehicle.interval.capitalize() for vehicle in survey.media],
            definition='How often it appears. With "Any", each insertion has an issue of its own.',
        ),
        Column(
            "Share", coverage, PERCENT, "The share of the target that reads one issue.", sample, over=over
        ),
        Column("(000)", thousands, WHOLE, "The target's readers of one issue, in thousands.", over=over),
        Column("Index", index, WHOLE, "That share against everybody's, which is 100.", sample, over=over),
        *repeats,
        *_exposure_columns(survey),
    )
    notes = (
        (f"Assumed for {assumed} of these: type or paste a turnover where you have one.",) if assumed else ()
    )
    return Table("Vehicles", columns, counts.bases[0].describe(target.name), notes, vehicles=ids)


def _repeat_columns(survey: Survey, settings: ReachSettings) -> tuple[list[Column], int]:
    """The three forms of one figure and its source, and for how many vehicles it is assumed."""
    repeats = [repeat_of(survey, vehicle, settings) for vehicle in survey.media]
    pairs = list(zip((repeat.value for repeat in repeats), audiences(survey).tolist(), strict=True))
    described = (
        (
            "Turnover",
            [turnover(*pair) for pair in pairs],
            PERCENT,
            "The new readers that a second issue brings, as a share of one issue's audience.",
        ),
        (
            "Reach",
            [two_issue_reach(*pair) for pair in pairs],
            PERCENT,
            "The share of everybody that reads at least one of two issues.",
        ),
        (
            "Repeat corr.",
            [repeat.value for repeat in repeats],
            TWO_DECIMALS,
            "The correlation between reading one issue and another: 1 is the same readers every time.",
        ),
    )
    source = Column(
        "Source",
        [repeat.source.value for repeat in repeats],
        definition="Given by you, estimated from the survey, or assumed for want of either.",
        over=_TWO_ISSUES,
    )
    columns = [*(Column(*parts, over=_TWO_ISSUES) for parts in described), source]
    return columns, sum(repeat.source is Source.ASSUMED for repeat in repeats)


def _exposure_columns(survey: Survey) -> tuple[Column, Column]:
    factors = np.array([vehicle.factor for vehicle in survey.media])
    published = np.where(factors < 1, factors * audiences(survey), np.nan)
    return (
        Column(
            "Factor",
            factors,
            TWO_DECIMALS,
            "The share of an issue's readers who see the advertisement, at most 1.",
            over=_EXPOSURE,
        ),
        Column(
            "Published (000)" if survey.universe else "Published %",
            published * survey.universe / 1000 if survey.universe else published,
            WHOLE if survey.universe else FINE_PERCENT,
            "A published average audience among everybody. Typing one sets the factor that gives it.",
            over=_EXPOSURE,
        ),
    )
