"""Whom the outcome is put down to."""

from mediaplanner.ui.panels.decomposition.panel import DecompositionPanel

__all__ = ["DecompositionPanel"]
