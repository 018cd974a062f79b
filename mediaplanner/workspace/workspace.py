"""The open project and its history. Every edit passes through here."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from mediaplanner.domain.memo import forget_all
from mediaplanner.domain.project import Project

Edit = Callable[[Project], Project]
UNDO_STEPS = 200


@dataclass(frozen=True)
class _Step:
    """The project on the far side of the edit called `label`. Snapshots share their surveys."""

    label: str
    project: Project


class Workspace:
    def __init__(self, on_change: Callable[[], None] = lambda: None) -> None:
        self.project = Project()
        self._saved: Project | None = self.project
        self._past: deque[_Step] = deque(maxlen=UNDO_STEPS)
        self._future: deque[_Step] = deque()
        self._on_change = on_change

    def open(self, project: Project, *, saved: bool = True) -> None:
        """Start afresh on `project`. Recovered work is not `saved`."""
        self._past.clear()
        self._future.clear()
        forget_all()
        self._saved = project if saved else None
        self._become(project)

    def apply(self, label: str, edit: Edit) -> None:
        """Make one undo step. An edit that raises, or changes nothing, leaves no trace."""
        edited = edit(self.project)
        if edited != self.project:
            self._past.append(_Step(label, self.project))
            self._future.clear()
            self._become(edited)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    @property
    def undo_label(self) -> str | None:
        return self._past[-1].label if self._past else None

    @property
    def redo_label(self) -> str | None:
        return self._future[-1].label if self._future else None

    @property
    def is_dirty(self) -> bool:
        return self.project != self._saved

    def mark_saved(self, project: Project) -> None:
        """Record the snapshot that reached the disk; edits made while it was written stay unsaved."""
        self._saved = project
        self._on_change()

    def _travel(self, source: deque[_Step], destination: deque[_Step]) -> None:
        if source:
            step = source.pop()
            destination.append(_Step(step.label, self.project))
            self._become(step.project)

    def _become(self, project: Project) -> None:
        self.project = project
        self._on_change()
