"""A Gaussian copula over beta-binomial vehicles, the strongest published rival.

Each pair's latent correlation is solved to give the survey's own covariance: for yes/no answers that is the
tetrachoric correlation. Plans are evaluated on scrambled Sobol points.
"""

from functools import cache

import numpy as np
from scipy.special import ndtri
from scipy.stats import betabinom, norm, qmc

from benchmarks.accuracy.plans import Counts
from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.reach_settings import ReachSettings
from mediaplanner.domain.readership import Readership
from mediaplanner.domain.survey import Survey
from mediaplanner.exposure.repeat import repeat_of

TERMS = 60
MOST_VEHICLES = 20


class Copula:
    def __init__(self, survey: Survey, points: int) -> None:
        self._points = points
        weights = survey.weights / survey.weights.sum()
        counts = np.array([_issues_read(vehicle.readership) for vehicle in survey.media])
        self._audiences = [vehicle.readership.average_issue() @ weights for vehicle in survey.media]
        self._repeats = [repeat_of(survey, vehicle, ReachSettings()).value for vehicle in survey.media]
        series = np.array([_hermite_series(np.bincount(row, weights)) for row in counts])
        self._latent = _solve(series, np.cov(counts, aweights=weights, bias=True))

    def distribution(self, plan: Counts) -> Floats:
        values, vectors = np.linalg.eigh(self._latent[np.ix_(list(plan), list(plan))])
        loadings = (vectors * np.sqrt(values.clip(0)))[:, ::-1]
        loadings /= np.linalg.norm(loadings, axis=1, keepdims=True)
        scores = loadings.astype(np.float32) @ _normals(self._points)[: len(plan)]
        exposures = np.zeros(self._points, dtype=np.int16)
        for score, (vehicle, issues) in zip(scores, plan.items(), strict=True):
            for threshold in self._thresholds(vehicle, issues):
                exposures += score > threshold
        return np.bincount(exposures, minlength=sum(plan.values()) + 1) / self._points

    def _thresholds(self, vehicle: int, issues: int) -> list[float]:
        audience = np.clip(self._audiences[vehicle], 1e-9, 1 - 1e-9)
        size = 1 / np.clip(self._repeats[vehicle], 1e-6, 1 - 1e-6) - 1
        shares = betabinom.pmf(np.arange(issues), issues, audience * size, (1 - audience) * size)
        return ndtri(shares.cumsum().clip(0, 1)).tolist()


def _issues_read(readership: Readership) -> np.ndarray:
    return (readership.last_issue if readership.classes is None else readership.classes).astype(np.intp)


@cache
def _normals(points: int) -> np.ndarray:
    return ndtri(qmc.Sobol(MOST_VEHICLES, rng=0).random(points)).T.astype(np.float32, order="C")


def _hermite_series(shares: Floats) -> Floats:
    """Coefficients a of a count as a function of a normal score: two counts' covariance is sum a a' r^j."""
    cuts = ndtri(shares.cumsum()[:-1].clip(1e-12, 1 - 1e-12))
    before, current, series = 0 * cuts, norm.pdf(cuts), []
    for j in range(1, TERMS + 1):
        series.append(current.sum() / np.sqrt(j))
        before, current = current, (cuts * current - np.sqrt(j - 1) * before) / np.sqrt(j)
    return np.array(series)


def _solve(series: Floats, covariance: Floats) -> Floats:
    """Bisection, for all pairs at once."""
    latent, products = np.zeros_like(covariance), series.T[:, :, None] * series.T[:, None]
    for step in 0.5 ** np.arange(1, 20):
        reached = np.zeros_like(latent)
        for term in products[::-1]:
            reached = (reached + term) * latent
        latent += np.where(reached < covariance, step, -step)
    np.fill_diagonal(latent, 1.0)
    return latent
