from mediaplanner.ui.panels.data.panel import DataPanel

__all__ = ["DataPanel"]
