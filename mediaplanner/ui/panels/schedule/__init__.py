"""The flowchart editor."""

from mediaplanner.ui.panels.schedule.panel import SchedulePanel

__all__ = ["SchedulePanel"]
