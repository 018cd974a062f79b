"""The tabs of the panel, made to fit a low strip."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from mediaplanner.reports.table import Table
from mediaplanner.ui.desk import Desk
from mediaplanner.ui.widgets.inputs import Choice, row
from mediaplanner.ui.widgets.table import TableView
from mediaplanner.ui.widgets.text import Label, as_html


class Pages(QWidget):
    """A page's one control stands beside the tabs, where it takes no height."""

    def __init__(self) -> None:
        super().__init__()
        self.tabs = QTabBar()
        self.tabs.setExpanding(False)
        self.controls: dict[str, Choice] = {}
        self._stack, self._top = QStackedWidget(), row(self.tabs)
        self._top.setStretchFactor(self.tabs, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addLayout(self._top)
        layout.addWidget(self._stack, 1)
        self.tabs.currentChanged.connect(self._turn_to)

    def add(self, title: str, main: QWidget, *below: QWidget, control: Choice | None = None) -> None:
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for part in (main, *below):
            layout.addWidget(part, int(part is main))
        if control is not None:
            self.controls[title] = control
            self._top.addWidget(control)
        self._stack.addWidget(page)
        self.tabs.addTab(title)
        self._turn_to(self.tabs.currentIndex())

    def add_either(self, title: str, views: Mapping[str, QWidget]) -> QWidget:
        """A page that shows one of `views`; returns what holds them."""
        stack, control = QStackedWidget(), Choice((name, name) for name in views)
        for view in views.values():
            stack.addWidget(view)
        control.currentIndexChanged.connect(stack.setCurrentIndex)
        self.add(title, stack, control=control)
        return stack

    def show_page(self, title: str) -> None:
        self.tabs.setCurrentIndex([self.tabs.tabText(at) for at in range(self.tabs.count())].index(title))

    def _turn_to(self, position: int) -> None:
        self._stack.setCurrentIndex(position)
        for title, control in self.controls.items():
            control.setVisible(title == self.tabs.tabText(position))


class PageTable(TableView):
    """Without its context line, which the panel shows once for every page."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, searchable=False, compact=True)

    def show_table(self, table: Table) -> None:
        super().show_table(table)
        self.context.hide()


class Sentence(Label):
    """Two lines high whatever it says, so that the plot above keeps its size. All of it shows on hover."""

    def __init__(self) -> None:
        super().__init__(wrap=True)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 1)

    def hasHeightForWidth(self) -> bool:
        """Otherwise the scroll area around the panel would give the plot its preferred height."""
        return False

    def show_text(self, text: str) -> None:
        self.setText(text)
        self.setToolTip(as_html(text))
