"""A table whose columns fit their contents and whose first column stays put as the rest scroll."""

from PySide6.QtCore import QModelIndex, QPoint, QRect
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QTableView

from mediaplanner.reports.table import Table
from mediaplanner.ui import theme
from mediaplanner.ui.widgets.table.cells import TICK_WIDTH, Cells
from mediaplanner.ui.widgets.table.header import Header
from mediaplanner.ui.widgets.table.model import Index, TableModel

_NARROWEST_NAMES = 120
_MOST_ADDED = 28


class FrozenTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.source = TableModel()
        self.source.setParent(self)
        self.cells = Cells(self.source, self.font(), self)
        self.header = Header(self.source, self)
        self._natural: list[int] = []
        self.setHorizontalHeader(self.header)
        self.setModel(self.source)
        self.setItemDelegate(self.cells)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(max(self.fontMetrics().height() + 4, 21))

    @property
    def table(self) -> Table:
        return self.source.table

    def show_table(self, table: Table) -> None:
        scrolled = self.verticalScrollBar().value(), self.horizontalScrollBar().value()
        same_columns = [c.title for c in table.columns] == [c.title for c in self.table.columns]
        self.source.show(table)
        widths = self.header.natural_widths()
        if widths and self.cells.unticked is not None:
            widths[0] += TICK_WIDTH
        # Columns only grow while their headings stay, so that an edit does not shift the table about.
        widths = list(map(max, widths, self._natural)) if same_columns else widths
        if widths != self._natural or not same_columns:
            self._natural = widths
            self._fit_columns()
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled[0])
        self.horizontalScrollBar().setValue(scrolled[1])
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_columns()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.header.offset() or not self.source.rows:
            return
        width, last = self.columnWidth(0), self.rowAt(self.viewport().height() - 1)
        with QPainter(self.viewport()) as painter:
            for row in range(max(self.rowAt(0), 0), last + 1 if last >= 0 else len(self.source.rows)):
                rect = QRect(0, self.rowViewportPosition(row), width, self.rowHeight(row))
                is_selected = self.selectionModel().isSelected(self.source.index(row, 0))
                self.cells.paint_cell(painter, rect, row, 0, is_selected)
            painter.setPen(theme.current().line)
            painter.drawLine(width, 0, width, self.viewport().height())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:
            self.viewport().update()
            self.header.viewport().update()

    def indexAt(self, point: QPoint) -> QModelIndex:
        if self.header.offset() and point.x() < self.columnWidth(0):
            return self.source.index(self.rowAt(point.y()), 0)
        return super().indexAt(point)

    def scrollTo(
        self, index: Index, hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible
    ) -> None:
        super().scrollTo(index, hint)
        hidden = self.columnWidth(0) - self.columnViewportPosition(index.column())
        if index.column() > 0 and hidden > 0:
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - hidden)

    def _fit_columns(self) -> None:
        """Share out spare room; where it is short, shorten the names in the first column."""
        if not self._natural:
            return
        widths = list(self._natural)
        room = self.maximumViewportSize().width() - self.verticalScrollBar().sizeHint().width()
        spare = room - sum(widths)
        if spare >= 0:
            widths = [width + min(spare // len(widths), _MOST_ADDED) for width in widths]
        elif self.table.columns[0].format.kind == "text":
            least = min(widths[0], _NARROWEST_NAMES)
            squeezed = widths[0] + spare
            widths[0] = squeezed if squeezed >= least else min(widths[0], max(least, room // 4))
        for position, width in enumerate(widths):
            self.setColumnWidth(position, width)
