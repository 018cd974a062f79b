"""The Optimiser panel: the goal above, the limits on the left and the result on the right."""

from mediaplanner.ui.panels.optimiser.panel import OptimiserPanel

__all__ = ["OptimiserPanel"]
