"""Importing and editing rate cards."""

from mediaplanner.ui.panels.rates.panel import RatesPanel

__all__ = ["RatesPanel"]
