"""Plans as planners keep them in spreadsheets: a flowchart, or a list of dated insertions."""

from mediaplanner.files.plans.dates import is_date
from mediaplanner.files.plans.opening import looks_like_plan, plan_from_file, plan_from_text
from mediaplanner.files.plans.reading import ImportedPlan, insertion_count

__all__ = [
    "ImportedPlan",
    "insertion_count",
    "is_date",
    "looks_like_plan",
    "plan_from_file",
    "plan_from_text",
]
