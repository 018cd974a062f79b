"""A plan's reach and frequency, as tables."""

from mediaplanner.reports.reach.evaluation import Evaluation, evaluate_plan
from mediaplanner.reports.reach.sections import (
    build_tables,
    check_tables,
    comparison_tables,
    correlation_tables,
    frequency_tables,
    profile_tables,
    quintile_tables,
    summary_tables,
)

__all__ = [
    "Evaluation",
    "build_tables",
    "check_tables",
    "comparison_tables",
    "correlation_tables",
    "evaluate_plan",
    "frequency_tables",
    "profile_tables",
    "quintile_tables",
    "summary_tables",
]
