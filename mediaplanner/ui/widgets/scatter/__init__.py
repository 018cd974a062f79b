"""Vehicles as named points that can be selected and dragged."""

from mediaplanner.ui.widgets.scatter.plot import VehicleScatter

__all__ = ["VehicleScatter"]
