"""Building targets, outcomes and segments."""

from mediaplanner.ui.panels.targets.panel import TargetsPanel

__all__ = ["TargetsPanel"]
