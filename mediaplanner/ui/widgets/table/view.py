"""A table with its context above and its notes below."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from mediaplanner.reports.table import Table
from mediaplanner.ui.desk import Desk
from mediaplanner.ui.widgets.inputs import row, search_box
from mediaplanner.ui.widgets.table.grid import Grid
from mediaplanner.ui.widgets.text import Label


class TableView(QWidget):
    """A `compact` view keeps its notes to one line, with the rest on hover."""

    def __init__(self, desk: Desk, *, searchable: bool = True, compact: bool = False) -> None:
        super().__init__()
        self.grid = Grid(desk)
        self.context = Label(tone="muted")
        self.notes = Label(tone="muted", wrap=not compact)
        self.search = search_box(self.grid.search)
        self.search.setFixedWidth(130)
        self.top = row(self.context, self.search)
        self.top.setStretchFactor(self.context, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addLayout(self.top)
        layout.addWidget(self.grid, 1)
        layout.addWidget(self.notes)
        self.search.setVisible(searchable)
        self.notes.hide()
        self._is_searchable = searchable

    @property
    def table(self) -> Table:
        return self.grid.table

    def show_table(self, table: Table) -> None:
        self.context.setText(table.context)
        self.context.setVisible(self._is_searchable or bool(table.context))
        self.notes.setText("  ".join(table.notes))
        self.notes.setVisible(bool(table.notes))
        self.grid.show_table(table)
