"""Plans side by side, across targets."""

from mediaplanner.ui.panels.compare.panel import ComparePanel

__all__ = ["ComparePanel"]
