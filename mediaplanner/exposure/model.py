"""Reach and frequency of any schedule in one target, by the Full-Binomial and Corr-Binomial models."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mediaplanner.domain.arrays import Bools, Floats, Ints
from mediaplanner.domain.errors import InputError, unknown
from mediaplanner.domain.memo import memo
from mediaplanner.domain.plan import Schedule, check_size
from mediaplanner.domain.progress import SILENT, Progress
from mediaplanner.domain.reach_settings import Model, ReachSettings
from mediaplanner.domain.rules import select, target_rows
from mediaplanner.domain.survey import Survey
from mediaplanner.domain.tabulated import survey_from_summary
from mediaplanner.exposure.audience import audiences
from mediaplanner.exposure.cells import cells_of
from mediaplanner.exposure.fit import Fit
from mediaplanner.exposure.issues import extra_advertisements
from mediaplanner.exposure.pairs import overlap_growth
from mediaplanner.exposure.threads import in_parallel

DEFAULTS = ReachSettings()
CHUNK = 4096


@dataclass(frozen=True, eq=False)
class Frequencies:
    """Shares of the target by number of exposures, from 0 to the number of insertions."""

    full: Floats
    corr: Floats
    grp: float

    def of(self, model: Model) -> Floats:
        return self.corr if model is Model.CORR else self.full


@dataclass(frozen=True, eq=False)
class Overlaps:
    """Square arrays by vehicle, before exposure factors; NaN where a pair is not `known`."""

    audiences: Floats
    duplication: Floats
    observed: Floats
    rho: Floats
    at_bound: Bools
    known: Bools


class ReachModel:
    """Arrays by respondent follow `rows`, their positions in the survey. `weights` sum to 1."""

    def __init__(self, fit: Fit, rule: str) -> None:
        self._fit, self._rule = fit, rule
        self.survey, self.settings, self.persistence = fit.survey, fit.settings, fit.persistence
        target_rows(self.survey, rule)
        inside = select(self.survey, rule).members[fit.cells.rows]
        self._positions = np.flatnonzero(inside)
        self.rows: Ints = fit.cells.rows[inside]
        self.cell_codes: Ints = fit.cells.codes[inside]
        weights = fit.cells.weights[inside] * fit.cells.shares[self.cell_codes]
        self.weights: Floats = weights / weights.sum()
        self.cells = len(fit.cells)
        starts = np.searchsorted(self._positions, fit.cells.starts)
        self._chunks = [
            (cell, slice(start, min(start + CHUNK, starts[cell + 1])))
            for cell in range(self.cells)
            for start in range(starts[cell], starts[cell + 1], CHUNK)
        ]
        self._index = {vehicle.id: index for index, vehicle in enumerate(self.survey.media)}

    def _order(self, schedule):
        for vehicle in schedule:
            if vehicle not in self._index:
                raise unknown("vehicle", vehicle, self._index)
        check_size(sum(map(sum, schedule.values())))
        shares = audiences(self.survey, "")
        return sorted(
            (self._index[v] for v in schedule if schedule[v]),
            key=lambda i: (-round(shares[i], 9), self.survey.media[i].name),
        )

    def _run(self, schedule, model, threshold, progress):
        from mediaplanner.exposure.compiled.kernel import convolve
        from mediaplanner.exposure.compiled.unreached import describe

        order = self._order(schedule)
        if not order:
            return np.ones(1), np.ones(len(self.rows))
        media = [self.survey.media[i] for i in order]
        fitted = [self._fit.vehicle(i) for i in order]
        issues = np.array([len(schedule[v.id]) for v in media])
        ads = np.array([sum(schedule[v.id]) for v in media])
        factors = np.array([v.factor for v in media], dtype=float)
        extras = np.concatenate([extra_advertisements(tuple(schedule[v.id])).ravel() for v in media])
        scale = overlap_growth(issues[:, None], issues, self.persistence) * factors[:, None] * factors
        corr = model == Model.CORR
        rho = (
            self._fit.rho(order, order, progress) if corr else np.zeros((self.cells, len(order), len(order)))
        )
        own = np.array([f.own * corr for f in fitted]).T.copy()

        def work(chunk):
            cell, span = chunk
            size = span.stop - span.start
            table = np.zeros((len(order) + 1, -(-size // 16) * 16))
            for row, f in enumerate(fitted):
                table[row, :size] = f.reading.probabilities(cell, self._positions[span])
            table[-1, :size] = self.weights[span]
            reading = table[:-1].reshape(len(order), -1, 16).transpose(1, 0, 2).copy()
            inputs = describe(reading, factors, own[cell], issues, ads / issues, rho[cell], scale)
            if threshold == 1:
                return np.zeros(1), inputs[3][:, -1].ravel()[:size]
            shares, below = convolve(*inputs, table[-1], issues, ads, extras, threshold)
            return shares, below[:size]

        parts = in_parallel(work, self._chunks, progress)
        return sum(part[0] for part in parts), np.concatenate([part[1] for part in parts])

    def evaluate(self, schedule: Schedule, progress: Progress = SILENT) -> Frequencies:
        full, corr = (self.distribution(schedule, model, progress) for model in (Model.FULL, Model.CORR))
        grp = sum(sum(issues) * float(self.weights @ self.probabilities(v)) for v, issues in schedule.items())
        return Frequencies(full, corr, 100 * grp)

    def distribution(
        self, schedule: Schedule, model: Model = Model.CORR, progress: Progress = SILENT
    ) -> Floats:
        return self._run(schedule, model, 0, progress)[0]

    def chances(
        self,
        schedule: Schedule,
        model: Model = Model.CORR,
        min_frequency: int = 1,
        progress: Progress = SILENT,
    ) -> Floats:
        if min_frequency < 1:
            raise InputError("The least number of exposures must be 1 or more.")
        return (1 - self._run(schedule, model, min_frequency, progress)[1]).clip(0, 1)

    def reach(
        self,
        schedule: Schedule,
        model: Model = Model.CORR,
        min_frequency: int = 1,
        progress: Progress = SILENT,
    ) -> float:
        return float(self.weights @ self.chances(schedule, model, min_frequency, progress))

    def variations(
        self,
        schedule: Schedule,
        changes: Sequence[tuple[str, int]],
        progress: Progress = SILENT,
        model: Model = Model.CORR,
    ) -> Floats:
        return np.array([self.reach({**schedule, v: (1,) * n}, model, 1, progress) for v, n in changes])

    def increments(
        self,
        schedule: Schedule,
        candidates: Sequence[str],
        progress: Progress = SILENT,
        model: Model = Model.CORR,
    ) -> Floats:
        changes = [(vehicle, len(schedule.get(vehicle, ())) + 1) for vehicle in candidates]
        return self.variations(schedule, changes, progress, model) - self.reach(schedule, model, 1, progress)

    def losses(
        self, schedule: Schedule, progress: Progress = SILENT, model: Model = Model.CORR
    ) -> dict[str, float]:
        without = self.variations(schedule, [(vehicle, 0) for vehicle in schedule], progress, model)
        return dict(zip(schedule, (self.reach(schedule, model, 1, progress) - without).tolist(), strict=True))

    def probabilities(self, vehicle: str) -> Floats:
        reading = self._fit.vehicle(self._index[vehicle]).reading
        parts = [reading.probabilities(cell, self._positions[span]) for cell, span in self._chunks]
        return np.concatenate(parts) * self.survey.by_id[vehicle].factor

    def reweighted(self, multipliers: Floats) -> "ReachModel":
        factors = np.ones(len(self._fit.cells.rows))
        factors[self._positions] = multipliers
        return ReachModel(Fit(self.survey, self._fit.cells.reweighted(factors), self.settings), self._rule)

    def alone(self, vehicle: str, issues: tuple[int, ...], model: Model, at: Ints) -> Floats:
        from mediaplanner.exposure.compiled.kernel import own_distributions

        fitted, cells = self._fit.vehicle(self._index[vehicle]), self.cell_codes[at]
        reading = fitted.reading.probabilities(cells, self._positions[at])
        own = fitted.own[cells] * (model == Model.CORR)
        seen = own_distributions(reading, float(self.survey.by_id[vehicle].factor), own, len(issues))
        if sum(issues) == len(issues):
            return seen
        exposures = np.zeros((len(at), sum(issues) + 1))
        for x, extra in enumerate(extra_advertisements(issues)):
            exposures[:, x : x + len(extra)] += seen[:, x, None] * extra
        return exposures

    def missed(self, vehicle: str, issues: int, model: Model = Model.CORR) -> Floats:
        return 1 - self.chances({vehicle: (1,) * issues}, model)

    def overlaps(self, vehicles: Sequence[str], progress: Progress = SILENT) -> Overlaps:
        indices = [self._index[vehicle] for vehicle in vehicles]
        rho = self._fit.rho(indices, indices, progress)
        plain = replace(self.settings, segments=(), fixed_segments=False)
        fit = _fit(self.survey, self._rule, plain, ()) if self.settings.fixed_segments else self._fit
        shares = np.array([fit.vehicle(index).audience @ fit.cells.shares for index in indices])
        duplication = fit.duplication(indices, progress)
        np.fill_diagonal(duplication, shares)
        known = ~np.isnan(duplication)
        spread = np.sqrt(np.outer(shares * (1 - shares), shares * (1 - shares)).clip(0))
        observed = np.divide(
            duplication - np.outer(shares, shares), spread, out=0 * duplication, where=spread > 0
        )
        sizes = np.bincount(self._fit.cells.codes[self._positions], self.weights, self.cells)
        mean = np.where(known, np.tensordot(sizes, rho, 1), np.nan)
        np.fill_diagonal(mean, 1.0)
        return Overlaps(shares, duplication, observed, mean, (np.abs(rho[sizes > 0]) >= 1).any(axis=0), known)


def reach_model(
    survey: Survey, rule: str = "", settings: ReachSettings = DEFAULTS, alongside: Sequence[str] = ()
) -> ReachModel:
    """The model of a target. Targets shown side by side name each other in `alongside`, to share cells."""
    others = () if settings.fixed_segments else tuple(sorted(set(alongside) - {rule, ""}))
    return _model(survey, rule, settings, others)


@memo(12)
def _model(survey: Survey, rule: str, settings: ReachSettings, alongside: tuple[str, ...]) -> ReachModel:
    return ReachModel(_fit(survey, "" if settings.fixed_segments else rule, settings, alongside), rule)


@memo(12)
def _fit(survey: Survey, rule: str, settings: ReachSettings, alongside: tuple[str, ...]) -> Fit:
    return Fit(survey, cells_of(survey, rule, settings.segments, alongside), settings)


def warm_up() -> None:
    """Compile the kernels, or load them from disk, so that the first plan need not wait."""
    reach_model(survey_from_summary("", {"a": 0.5}, None)).evaluate({"a": (1,)})
