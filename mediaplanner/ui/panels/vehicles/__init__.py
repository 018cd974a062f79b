"""Searching, ticking and describing the vehicles."""

from mediaplanner.ui.panels.vehicles.panel import VehiclesPanel

__all__ = ["VehiclesPanel"]
