"""Plans as planners keep them in spreadsheets: a flowchart, or a list of dated insertions."""

from mediaplanner.files.plans.dates import is_date
from mediaplanner.files.plans.reading import ImportedPlan, insertion_count, plan_from_file, plan_from_text

__all__ = ["ImportedPlan", "insertion_count", "is_date", "plan_from_file", "plan_from_text"]
