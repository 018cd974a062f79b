"""The File menu's work on projects: new, open, save, autosave and recovery."""

from mediaplanner.ui.project_files.controller import ProjectFiles

__all__ = ["ProjectFiles"]
