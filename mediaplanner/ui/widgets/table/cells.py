"""Painting and editing cells. One Python call paints a cell, where Qt's own delegate would make seven."""

from collections.abc import Callable, Container, Sequence
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QStyleOptionViewItem,
    QWidget,
)

from mediaplanner.ui import theme
from mediaplanner.ui.widgets.table.model import CellEdit, Index, TableModel

PADDING = 5
MARK_WIDTH = 11
TICK_WIDTH = 22
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_SELECTED = QStyle.StateFlag.State_Selected
_FOCUSED = QStyle.StateFlag.State_HasFocus


class Cells(QStyledItemDelegate):
    def __init__(self, model: TableModel, font: QFont, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model
        self._fonts = (font, QFont(font))
        self._fonts[1].setWeight(QFont.Weight.DemiBold)
        self.choices: Callable[[int, int], Sequence[str]] = lambda row, column: ()
        self.ground: Callable[[int, int], str | None] = lambda row, column: None
        self.unticked: Container[str] | None = None
        self.faded: Container[int] = ()

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        state, rect = option.state, option.rect
        self.paint_cell(painter, rect, index.row(), index.column(), bool(state & _SELECTED))
        if self._model.editable and state & _FOCUSED:
            painter.setPen(theme.current().accent)
            painter.drawRect(rect.adjusted(0, 0, -1, -1))

    def paint_cell(
        self, painter: QPainter, rect: QRect, position: int, column: int, is_selected: bool
    ) -> None:
        model, colours = self._model, theme.current()
        row, table = model.rows[position], model.table
        text, is_strong, source = model.text(row, column), table.is_strong(row), table.columns[column]
        resting = self.ground(row, column) or (colours.band if is_strong else colours.surface)
        painter.fillRect(rect, QColor(colours.selected if is_selected else resting))
        if column == 0 and self.unticked is not None and (vehicle := model.vehicle(position)):
            _paint_tick(painter, rect, vehicle not in self.unticked)
            rect = rect.adjusted(TICK_WIDTH, 0, 0, 0)
        if not text:
            if source.remarks is not None and source.remarks[row] and column not in table.shaded:
                painter.setPen(colours.muted)
                painter.drawText(rect.adjusted(0, 0, -PADDING, 0), _RIGHT, "–")
            return
        painter.setFont(self._fonts[is_strong])
        painter.setPen(theme.colour(colours.text, 0.4) if column in self.faded else QColor(colours.text))
        inner = rect.adjusted(PADDING, 0, -PADDING, 0)
        if column in table.shaded:
            if not is_strong:
                painter.fillRect(rect.adjusted(2, 2, -2, -2), QColor(colours.shade))
            painter.drawText(rect, _CENTRE, text)
        elif source.format.kind == "text" and source.formats is None:
            fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, inner.width())
            painter.drawText(inner, _LEFT | Qt.TextFlag.TextSingleLine, fitted)
        elif source.bases is None:
            painter.drawText(inner, _RIGHT, text)
        else:
            painter.drawText(inner.adjusted(0, 0, -MARK_WIDTH, 0), _RIGHT, text)
            painter.drawText(
                rect.adjusted(rect.width() - PADDING - MARK_WIDTH, 0, 0, 0), _LEFT, source.mark_at(row)
            )

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        row, column = self._model.rows[index.row()], index.column()
        text, choices = self._model.text(row, column), self.choices(row, column)
        if not choices:
            return QLineEdit(text, parent, frame=False)
        box = QComboBox(parent)
        box.addItems(list(choices))
        box.setCurrentIndex(box.findText(text))
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 30)
        box.activated.connect(self._finish_choice)
        QTimer.singleShot(0, box, box.showPopup)
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor got its text when it was made; fresh figures must not overwrite typing."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit | QComboBox)
        row, column = self._model.rows[index.row()], index.column()
        text = editor.text() if isinstance(editor, QLineEdit) else editor.currentText()
        # An untouched cell holds a rounded figure, which must not replace the exact one.
        if text != self._model.text(row, column) or (isinstance(editor, QLineEdit) and editor.isModified()):
            self._model.typed.emit([CellEdit(row, column, text.strip())])

    def _finish_choice(self) -> None:
        box = self.sender()
        self.commitData.emit(box)
        self.closeEditor.emit(box)


def _paint_tick(painter: QPainter, cell: QRect, is_ticked: bool) -> None:
    option: Any = QStyleOptionButton()  # Qt's stubs lack the fields of style options.
    option.rect = QRect(cell.left() + PADDING, cell.center().y() - 6, 14, 14)
    mark = QStyle.StateFlag.State_On if is_ticked else QStyle.StateFlag.State_Off
    option.state = QStyle.StateFlag.State_Enabled | mark
    QApplication.style().drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorCheckBox, option, painter)
