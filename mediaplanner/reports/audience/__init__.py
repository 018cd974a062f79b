"""Counted figures: the size of a target, the crosstab and the cost ranking."""

from mediaplanner.reports.audience.base import Base, target_base
from mediaplanner.reports.audience.cost_ranking import cost_ranking_tables
from mediaplanner.reports.audience.crosstab import crosstab_tables

__all__ = ["Base", "cost_ranking_tables", "crosstab_tables", "target_base"]
