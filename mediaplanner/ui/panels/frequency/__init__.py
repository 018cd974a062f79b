"""The chosen plan's reach and frequency by both models, redrawn at every edit."""

from mediaplanner.ui.panels.frequency.panel import FrequencyPanel

__all__ = ["FrequencyPanel"]
