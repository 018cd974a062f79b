"""Asking the optimiser, and setting out its limits and its answers."""

from mediaplanner.reports.optimiser.comparison import change_table, gain_table, left_out_table
from mediaplanner.reports.optimiser.frontier import Frontier, frontier_of, frontier_table
from mediaplanner.reports.optimiser.limits import exclusion_table, group_table, limit_table
from mediaplanner.reports.optimiser.request import Answer, Request, answer_to, request_of
from mediaplanner.reports.optimiser.verdict import verdict

__all__ = [
    "Answer",
    "Frontier",
    "Request",
    "answer_to",
    "change_table",
    "exclusion_table",
    "frontier_of",
    "frontier_table",
    "gain_table",
    "group_table",
    "left_out_table",
    "limit_table",
    "request_of",
    "verdict",
]
