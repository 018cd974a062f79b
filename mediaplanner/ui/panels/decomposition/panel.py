"""The decomposition as a chart and a table, IP against contribution, and engagement."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QSplitter, QTabWidget, QVBoxLayout, QWidget

from mediaplanner.domain.project import Project
from mediaplanner.reports.causal.decomposition import SHARE_OF_MEDIA, Decomposition, decomposition_of
from mediaplanner.ui.desk import Desk
from mediaplanner.ui.panel import Panel
from mediaplanner.ui.panels.decomposition.bars import ShareBars
from mediaplanner.ui.widgets.inputs import STRETCH, Choice, row, tick_box
from mediaplanner.ui.widgets.scatter import VehicleScatter
from mediaplanner.ui.widgets.table import TableView
from mediaplanner.ui.widgets.text import Label
from mediaplanner.workspace.edits.ranking import revise_part


class DecompositionPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.with_baseline = tick_box(
            "With the baseline",
            partial(self._set, "with_baseline"),
            tip="Include the outcome that no vehicle accounts for.",
        )
        self.by_group = tick_box("By group", partial(self._set, "by_group"))
        self.like = Choice(letters=24)
        self.like.picked.connect(partial(self._set, "like"))
        self.bars, self.shares = ShareBars(desk), TableView(desk, searchable=False, compact=True)
        self.scatter, self.agreement = VehicleScatter(desk), Label(tone="muted", wrap=True)
        self.engagement = TableView(desk, searchable=False)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.bars)
        splitter.addWidget(self.shares)
        splitter.setSizes([260, 260])
        self.tabs = QTabWidget()
        self.tabs.addTab(_page(row(self.with_baseline, self.by_group, STRETCH), splitter), "Shares")
        self.tabs.addTab(_page(row(self.agreement), self.scatter), "IP against contribution")
        self.tabs.addTab(
            _page(row("With an index like that of", self.like, STRETCH), self.engagement), "Engagement"
        )
        self.body.addWidget(self.tabs)
        self.follow(self._show_settings)
        self.watch(decomposition_of, self._show, on=self.tabs)

    def _set(self, setting: str, value: object) -> None:
        self.edit("Change the decomposition", lambda p: revise_part(p, "decomposition", **{setting: value}))

    def _show_settings(self, project: Project) -> None:
        settings = project.rank.decomposition
        media = [project.survey.by_id[key] for key in project.ticked] if project.surveys else []
        self.with_baseline.setChecked(settings.with_baseline)
        self.by_group.setChecked(settings.by_group)
        self.like.offer(
            [("the top contributor", ""), *sorted((vehicle.name, vehicle.id) for vehicle in media)]
        )
        self.like.show_value(settings.like if any(vehicle.id == settings.like for vehicle in media) else "")

    def _show(self, result: Decomposition) -> None:
        self.bars.show_shares(result.shares, SHARE_OF_MEDIA)
        self.shares.show_table(result.shares)
        self.scatter.show_scatter(result.scatter)
        self.agreement.setText(result.agreement)
        self.engagement.show_table(result.engagement)


def _page(top: QLayout, content: QWidget) -> QWidget:
    page = QWidget()
    layout = QVBoxLayout(page)
    layout.setContentsMargins(0, 6, 0, 0)
    layout.addLayout(top)
    layout.addWidget(content, 1)
    return page
