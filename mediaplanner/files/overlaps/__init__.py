"""Tables of correlations, duplications and audiences, as planners have them."""

from mediaplanner.files.overlaps.layouts import read_overlap_table
from mediaplanner.files.overlaps.meanings import Kind, Understood, Unit, audience_survey, understand

__all__ = ["Kind", "Understood", "Unit", "audience_survey", "read_overlap_table", "understand"]
