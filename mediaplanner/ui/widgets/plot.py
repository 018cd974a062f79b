"""The base of every plot: themed, with plain text, the locale's numbers, hover values and export."""

from collections.abc import Callable, Sequence
from math import floor, log10
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent
from PySide6.QtWidgets import QMenu, QToolTip

from mediaplanner.reports.table import Format
from mediaplanner.ui import exporting, theme
from mediaplanner.ui.desk import Desk
from mediaplanner.ui.widgets.inputs import popup_menu
from mediaplanner.ui.widgets.text import as_html, shown

pg.setConfigOptions(antialias=True)
_LEGEND_COLUMNS = 4


class Axis(pg.AxisItem):  # type: ignore[misc]
    """Ticks in the locale's marks and never with an SI prefix."""

    def __init__(self, side: str) -> None:
        self.is_percent = False
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=0, maxTextLevel=0, tickLength=0, tickTextOffset=5)

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        if self.logMode:
            return [self._tick(10.0**value, 10.0**value) for value in values]
        return [self._tick(value, spacing) for value in values]

    def _tick(self, value: float, step: float) -> str:
        decimals = max(0, -floor(log10(step * (100 if self.is_percent else 1)) + 1e-9))
        return shown(value, Format("percent" if self.is_percent else "number", decimals))


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """Set `hover` to a function from a point in data units to a tooltip ("" for none)."""

    def __init__(self, desk: Desk, x_title: str = "", y_title: str = "", *, view_box: Any = None) -> None:
        axes = {side: Axis(side) for side in ("bottom", "left")}
        super().__init__(axisItems=axes, enableMenu=False, viewBox=view_box)
        self.desk = desk
        self.hover: Callable[[QPointF], str] = lambda _: ""
        self._axes = axes
        self._titles = {"bottom": x_title, "left": y_title}
        self._legend: Any = None
        self.plotItem.hideButtons()
        self.plotItem.setMouseEnabled(x=False, y=False)
        self.plotItem.showGrid(y=True, alpha=0.18)
        self.plotItem.setContentsMargins(0, 6, 8, 0)
        self.setMinimumSize(200, 120)
        self._dress()
        desk.theme_changed.connect(self._dress)

    def set_axis(self, side: str, title: str, *, percent: bool = False) -> None:
        """`side` is "bottom" or "left". A per cent axis takes shares, 0..1."""
        axis = self._axes[side]
        if (title, percent) != (self._titles[side], axis.is_percent):
            self._titles[side], axis.is_percent = title, percent
            axis.picture = None
            self._dress()

    def set_legend(
        self, entries: Sequence[tuple[str, Any]], *, left: bool = False, above: bool = False
    ) -> None:
        """Show (name, plot item) pairs in a top corner or, if data may lie there, in a row `above`."""
        if self._legend is None and above:
            self._legend = pg.LegendItem(colCount=_LEGEND_COLUMNS, frame=False)
            self._legend.layout.setContentsMargins(0, 0, 0, 0)
            self.plotItem.layout.removeItem(self.plotItem.titleLabel)
            self.plotItem.layout.addItem(self._legend, 0, 0, 1, 2, Qt.AlignmentFlag.AlignRight)
            self.plotItem.layout.setRowFixedHeight(0, self.fontMetrics().height() + 6)
        elif self._legend is None:
            self._legend = self.plotItem.addLegend(offset=(10 if left else -4, 1), verticalSpacing=-6)
        self._legend.clear()
        self._legend.setLabelTextColor(theme.current().text)
        self._legend.setBrush(theme.colour(theme.current().surface, 0.75))
        for name, item in entries:
            self._legend.addItem(item, as_html(name))

    def fill_menu(self, menu: QMenu) -> None:
        """The context menu; extend it in a subclass."""
        menu.addAction("Copy picture", lambda: exporting.copy_plot(self))
        menu.addAction("Save picture…", lambda: exporting.save_plot(self, self.desk, self))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = popup_menu(self)
        self.fill_menu(menu)
        menu.popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            point = self.plotItem.vb.mapSceneToView(self.mapToScene(event.pos()))
            QToolTip.showText(event.globalPos(), as_html(self.hover(point)), self)
            return True
        return bool(super().viewportEvent(event))

    def _dress(self) -> None:
        colours = theme.current()
        self.setBackground(colours.surface)
        for side, axis in self._axes.items():
            axis.setPen(colours.line)
            axis.setTickPen(colours.muted)
            axis.setTextPen(colours.muted)
            axis.setLabel(as_html(self._titles[side]), color=colours.muted)
        if self._legend is not None:
            self._legend.setLabelTextColor(colours.text)
            self._legend.setBrush(theme.colour(colours.surface, 0.75))
