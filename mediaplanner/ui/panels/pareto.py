"""Pareto layers on any two measures."""

from dataclasses import replace
from functools import partial
from typing import Literal

import pyqtgraph as pg
from PySide6.QtWidgets import QMenu, QPushButton, QTabWidget

from mediaplanner.domain.project import Project
from mediaplanner.domain.rank_settings import Axis
from mediaplanner.domain.sampling import THIN_BASE
from mediaplanner.reports.causal.measures import CPM, NAMES, measure_names, resolve
from mediaplanner.reports.causal.pareto import Layering, layering_of
from mediaplanner.ui.desk import Desk
from mediaplanner.ui.panel import Panel
from mediaplanner.ui.widgets.inputs import STRETCH, Choice, row
from mediaplanner.ui.widgets.scatter import VehicleScatter
from mediaplanner.ui.widgets.scatter.points import COLOURED_LAYERS, layer_colour
from mediaplanner.ui.widgets.table import TableView
from mediaplanner.ui.widgets.text import as_caption
from mediaplanner.workspace.edits.ranking import revise, revise_part
from mediaplanner.workspace.jobs import Lane
from mediaplanner.workspace.workspace import Edit

Side = Literal["x", "y"]
_SENDABLE_LAYERS = 6


class ParetoPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.axes: dict[Side, Choice] = {
            "y": Choice(letters=6, tip="Up"),
            "x": Choice(letters=6, tip="Across"),
        }
        for side, choice in self.axes.items():
            choice.setMaximumWidth(190)
            choice.picked.connect(partial(self._choose, side))
        self.options, self.send = QMenu(self), QMenu(self)
        self.options.aboutToShow.connect(self._list_options)
        options, send = QPushButton("Options"), QPushButton("Send")
        options.setMenu(self.options)
        send.setMenu(self.send)
        send.setToolTip("Send a layer to the schedule.")
        self.plot = VehicleScatter(desk)
        self.table, self.changes = TableView(desk, searchable=False), TableView(desk, searchable=False)
        self.tabs = QTabWidget()
        for page, caption in ((self.plot, "Plot"), (self.table, "Layers"), (self.changes, "Index or IP")):
            self.tabs.addTab(page, caption)
        self.tabs.setCornerWidget(send)
        controls = row(self.axes["y"], "by", self.axes["x"], STRETCH, options)
        for choice in self.axes.values():
            controls.setStretchFactor(choice, 9)
        self.body.addLayout(controls)
        self.body.addWidget(self.tabs, 1)
        self.follow(self._show_axes)
        self.watch(layering_of, self._show, on=self.tabs, lane=Lane.LONG)

    def _show(self, layering: Layering) -> None:
        self.plot.show_scatter(layering.scatter)
        self.table.show_table(layering.table)
        self.changes.show_table(layering.changes)
        layers = [
            (layer, ids) for layer in range(1, _SENDABLE_LAYERS + 1) if (ids := layering.vehicles_in(layer))
        ]
        self.plot.set_legend(
            [
                (f"Layer {layer}", pg.ScatterPlotItem(size=8, pen=None, brush=layer_colour(layer)))
                for layer, _ in layers[:COLOURED_LAYERS]
            ],
            above=True,
        )
        self.send.clear()
        for layer, ids in layers:
            self.send.addAction(f"Send layer {layer} to the schedule ({len(ids)})", partial(self._send, ids))

    def _send(self, vehicles: tuple[str, ...]) -> None:
        self.desk.select(vehicles)
        self.desk.add_to_plan(vehicles)

    def _show_axes(self, project: Project) -> None:
        names = (measure_names(project.survey) if project.surveys else ()) or NAMES
        for side, choice in self.axes.items():
            choice.offer((name, name) for name in names)
            choice.show_value(resolve(getattr(project.rank.pareto, side).measure, names))

    def _choose(self, side: Side, measure: str) -> None:
        axis = Axis(measure, maximise=measure != CPM)
        self.edit("Change a Pareto measure", lambda p: revise_part(p, "pareto", **{str(side): axis}))

    def _list_options(self) -> None:
        rank = self.desk.project.rank
        pareto = partial(revise_part, part="pareto")
        self.options.clear()
        for side, choice in self.axes.items():
            axis = getattr(rank.pareto, side)
            flipped = {side: replace(axis, maximise=not axis.maximise)}
            self._offer(f"A lower {choice.value} is better", not axis.maximise, partial(pareto, **flipped))
        self.options.addSeparator()
        intervals, stable_only = rank.pareto.intervals, rank.pareto.stable_only
        self._offer("95% intervals", intervals, partial(pareto, intervals=not intervals))
        self._offer("Stable vehicles only", stable_only, partial(pareto, stable_only=not stable_only))
        thin = rank.include_thin
        self._offer(
            f"Let in vehicles with {THIN_BASE} readers or fewer",
            thin,
            partial(revise, include_thin=not thin),
        )

    def _offer(self, caption: str, is_on: bool, edit: Edit) -> None:
        action = self.options.addAction(
            as_caption(caption), lambda: self.edit("Change a Pareto option", edit)
        )
        action.setCheckable(True)
        action.setChecked(is_on)
