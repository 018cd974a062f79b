"""The panels' docks, arranged in named layouts that are remembered as they were left."""

from PySide6.QtCore import QByteArray, QObject, QSettings, Qt, QTimer, Slot
from PySide6.QtWidgets import QApplication, QDockWidget, QFrame, QMainWindow, QScrollArea, QTabWidget

from mediaplanner.ui.catalogue import LAYOUTS, PANELS, Layout, PanelEntry
from mediaplanner.ui.desk import Desk
from mediaplanner.ui.panel import Panel

_IDLE_MS = 20
_AREA = Qt.DockWidgetArea.TopDockWidgetArea
_LAYOUTS = {layout.name: layout for layout in LAYOUTS}


class Dock(QDockWidget):
    """Builds its panel when first needed. A panel that lacks room scrolls; it never widens the window."""

    def __init__(self, entry: PanelEntry, desk: Desk, window: QMainWindow) -> None:
        super().__init__(entry.title, window)
        self.entry = entry
        self.is_seen = False
        self.built: Panel | None = None
        self._desk = desk
        self._holder = QScrollArea(widgetResizable=True)
        self._holder.setFrameShape(QFrame.Shape.NoFrame)
        self.setObjectName(entry.name)
        self.setWidget(self._holder)

    @property
    def panel(self) -> Panel:
        if self.built is None:
            self.built = self.entry.build(self._desk)
            self._holder.setWidget(self.built)
        return self.built

    def set_seen(self, is_seen: bool) -> None:
        if is_seen != self.is_seen:
            self.is_seen = is_seen
            self.panel.set_active(is_seen)


class Docks(QObject):
    def __init__(self, window: QMainWindow, desk: Desk, settings: QSettings) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        self._is_arranging = False
        self.layout: Layout | None = None
        self.all = {entry.name: Dock(entry, desk, window) for entry in PANELS}
        window.setDockNestingEnabled(True)
        window.setAnimated(False)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        for dock in self.all.values():
            window.addDockWidget(_AREA, dock)
            dock.hide()
            dock.visibilityChanged.connect(self._tell_panels)

    def show_layout(self, name: str | None, *, reset: bool = False) -> None:
        """None hides every panel."""
        if not reset:
            self._remember()
        self.layout = _LAYOUTS[name] if name else None
        saved = self._settings.value(f"layouts/{name}")
        self._is_arranging = True
        for dock in self.all.values():
            dock.hide()
        if self.layout and (
            reset or not isinstance(saved, QByteArray) or not self._window.restoreState(saved)
        ):
            self._arrange(self.layout)
        self._is_arranging = False
        self._tell_panels()

    def home_of(self, panel: str) -> str:
        """The layout in which to show a panel: the present one if it is there."""
        if self.layout and not self.all[panel].isHidden():
            return self.layout.name
        return next(layout.name for layout in LAYOUTS if panel in layout.panels)

    def in_use(self) -> Dock | None:
        """The dock that has the keyboard, or else the first in view."""
        seen, focus = [dock for dock in self.all.values() if dock.is_seen], QApplication.focusWidget()
        return next((dock for dock in seen if focus and dock.isAncestorOf(focus)), seen[0] if seen else None)

    def bring_forward(self, panel: str) -> None:
        self.all[panel].show()
        self.all[panel].raise_()
        self._tell_panels()

    def _remember(self) -> None:
        if self.layout and any(not dock.isHidden() for dock in self.all.values()):
            self._settings.setValue(f"layouts/{self.layout.name}", self._window.saveState())

    def build_ahead(self) -> None:
        """Build the panels one at a time in idle moments, so that no layout has to wait for three at once."""
        waiting = (self.all[name] for layout in LAYOUTS for name in layout.panels)
        if dock := next((dock for dock in waiting if dock.built is None), None):
            dock.panel.ensurePolished()
            QTimer.singleShot(_IDLE_MS, self, self.build_ahead)

    def close(self) -> None:
        """Remember the layout, and let the panels rest while the window is taken down."""
        self.show_layout(None)
        self._is_arranging = True

    def _arrange(self, layout: Layout) -> None:
        window = self._window
        for dock in self.all.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        stacks = [
            [self.all[name] for name in stack]
            for stack in (layout.left, layout.right, layout.below_right)
            if stack
        ]
        fronts = [stack[0] for stack in stacks]
        directions = (Qt.Orientation.Horizontal, Qt.Orientation.Vertical)
        window.addDockWidget(_AREA, fronts[0])
        for first, second, direction in zip(fronts, fronts[1:], directions, strict=False):
            window.splitDockWidget(first, second, direction)
        for stack in stacks:
            for dock in stack[1:]:
                window.tabifyDockWidget(stack[0], dock)
        for name, dock in self.all.items():
            if name in layout.panels:
                dock.show()
            else:
                window.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, dock)
        for dock in fronts:
            dock.raise_()
        extents = ((window.width(), layout.left_share), (window.height(), layout.upper_share))
        for first, second, direction, (room, share) in zip(
            fronts, fronts[1:], directions, extents, strict=False
        ):
            window.resizeDocks([first, second], [round(room * share), round(room * (1 - share))], direction)

    @Slot()
    def _tell_panels(self) -> None:
        if self._is_arranging:
            return
        if layout := self._window.layout():
            layout.activate()
        for dock in self.all.values():
            # Qt keeps the docks behind a tab "visible", but parks them outside the window.
            dock.set_seen(dock.isVisible() and (dock.isFloating() or dock.geometry().right() >= 0))
