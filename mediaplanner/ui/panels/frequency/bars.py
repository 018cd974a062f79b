"""Both frequency distributions as pairs of bars."""

from collections.abc import Iterator

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF

from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.reach_settings import Model
from mediaplanner.reports.reach.evaluation import MODEL_NAMES, Evaluation
from mediaplanner.reports.table import FINE_PERCENT, ONE_DECIMAL, WHOLE
from mediaplanner.ui import theme
from mediaplanner.ui.desk import Desk
from mediaplanner.ui.widgets.captions import Caption, Captions
from mediaplanner.ui.widgets.plot import Plot
from mediaplanner.ui.widgets.text import shown

_WIDTH = 0.41
_SIDES = {Model.CORR: -0.52 * _WIDTH, Model.FULL: 0.52 * _WIDTH}
_DRAWN = 0.99
_FEWEST_LEVELS = 6
_MOST_TICKS = 20
_PIXELS_FOR_VALUES = 52


class FrequencyPlot(Plot):
    """`heights` are the shares drawn, from one exposure. The last pair gathers all the higher levels.

    The items are made once and given new data, which keeps a redraw short.
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Exposures")
        self.heights: dict[Model, Floats] = {}
        self._levels: list[str] = []
        self._evaluation: Evaluation | None = None
        self._effective = pg.BarGraphItem(x0=[0], x1=[0], y0=[0], y1=[0], pen=pg.mkPen(None))
        self.bars = {
            model: pg.BarGraphItem(x=[0], height=[0], width=0, pen=pg.mkPen(None)) for model in Model
        }
        for item in (self._effective, *self.bars.values(), Captions(self._captions)):
            self.addItem(item, ignoreBounds=True)
        self.setAntialiasing(False)
        self.set_axis("left", "Share of the target", percent=True)
        self.hover = self._describe

    def show_evaluation(self, evaluation: Evaluation, *, cumulative: bool) -> None:
        self._evaluation, colours = evaluation, theme.current()
        insertions = len(evaluation.corr) - 1
        count = min(insertions, max(evaluation.covering(_DRAWN) + 1, _FEWEST_LEVELS))
        levels = np.arange(1, count + 1)
        self._levels = [f"{n}+" if cumulative or n == count < insertions else str(n) for n in levels]
        for model, colour in ((Model.CORR, colours.corr), (Model.FULL, colours.full)):
            delivery = evaluation.deliveries[model]
            below = (delivery.at_least if cumulative else delivery.shares)[1:count]
            self.heights[model] = np.append(below, delivery.at_least[count])
            self.bars[model].setOpts(
                x=levels + _SIDES[model], height=self.heights[model], width=_WIDTH, brush=colour
            )
        top, right = (
            1.14 * max(h.max() for h in self.heights.values()) or 0.01,
            max(count, _FEWEST_LEVELS) + 0.5,
        )
        start = min(evaluation.case.threshold - 0.5, right)
        self._effective.setOpts(
            x0=[start], x1=[right], y0=[0], y1=[top], brush=theme.colour(colours.accent, 0.06)
        )
        step = next(step for step in (1, 2, 5, 10, 20, 50, 100) if count <= step * _MOST_TICKS)
        self.getAxis("bottom").setTicks([[(n, self._levels[n - 1]) for n in range(step, count + 1, step)]])
        self.setRange(xRange=(0.5, right), yRange=(0, top), padding=0)

    def _captions(self, view: QRectF, unit: QSizeF) -> Iterator[Caption]:
        if self._evaluation is None:
            return
        colours, threshold = theme.current(), self._evaluation.case.threshold
        if (view.right() - threshold) * unit.width() > 130:
            corner = (view.right() - 62 / unit.width(), view.bottom() - 11 / unit.height())
            yield Caption(*corner, f"Effective: {threshold} or more", colours.muted)
        if unit.width() >= _PIXELS_FOR_VALUES:
            for model, ink in ((Model.CORR, colours.text), (Model.FULL, colours.muted)):
                for level, share in enumerate(self.heights[model].tolist(), start=1):
                    yield Caption(
                        level + _SIDES[model], share, shown(100 * share, ONE_DECIMAL), ink, above=True
                    )

    def _describe(self, point: QPointF) -> str:
        at = round(point.x()) - 1
        if self._evaluation is None or not 0 <= at < len(self._levels):
            return ""
        people, lines = self._evaluation.case.people, [f"Exposures: {self._levels[at]}"]
        for model, name in MODEL_NAMES.items():
            share = self.heights[model][at]
            count = "" if people is None else f" ({shown(share * people, WHOLE)} people)"
            lines.append(f"{name}: {shown(share, FINE_PERCENT)}{count}")
        return "\n".join(lines)
