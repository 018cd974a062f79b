"""How audiences overlap, and the settings of the reach models."""

from mediaplanner.ui.panels.correlations.panel import CorrelationsPanel

__all__ = ["CorrelationsPanel"]
