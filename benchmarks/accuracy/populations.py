"""Simulated readers of four kinds, none of which follows the Corr-Binomial's own assumptions.

Each gives (people, vehicles, periods). They allow long plans, which the real panels are too short for.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import ndtri

from benchmarks.accuracy.studies import Study, study_of
from mediaplanner.domain.arrays import Bools

PEOPLE, VEHICLES, PERIODS, GROUPS = 4000, 36, 32, 6
GROUP = np.arange(VEHICLES) % GROUPS


def tastes(rng: np.random.Generator) -> Bools:
    """Normal appetites for media, for a subject and for a title, and a mood in each period."""
    lasting = (
        0.3 * rng.normal(size=(PEOPLE, 1))
        + 0.5 * rng.normal(size=(PEOPLE, GROUPS))[:, GROUP]
        + 0.62 * rng.normal(size=(PEOPLE, VEHICLES))
    )
    passing = 0.2 * rng.normal(size=(PEOPLE, 1, PERIODS)) + 0.48 * rng.normal(
        size=(PEOPLE, VEHICLES, PERIODS)
    )
    return lasting[..., None] + passing > -ndtri(rng.uniform(0.15, 0.55, VEHICLES) ** 2)[:, None]


def communities(rng: np.random.Generator) -> Bools:
    """People follow some subjects and ignore the rest; a title has subscribers and occasional readers."""
    follows = (rng.random((PEOPLE, GROUPS)) < rng.uniform(0.1, 0.4, GROUPS))[:, GROUP]
    knows = rng.random((PEOPLE, VEHICLES)) < np.where(follows, rng.uniform(0.3, 0.8, VEHICLES), 0.04)
    p = knows * rng.beta(0.7, 0.7, (PEOPLE, VEHICLES))
    return rng.random((PEOPLE, VEHICLES, PERIODS)) < p[..., None]


def browsers(rng: np.random.Generator) -> Bools:
    """Light and heavy users spread their visits over many sites, with little loyalty."""
    rate = rng.gamma(0.9, size=(PEOPLE, 1)) * rng.gamma(0.6, size=(PEOPLE, VEHICLES))
    p = -np.expm1(-rate * rng.uniform(0.03, 0.35, VEHICLES))
    return rng.random((PEOPLE, VEHICLES, PERIODS)) < p[..., None]


def rivals(rng: np.random.Generator) -> Bools:
    """Programmes share time slots: a viewer sees at most one in a slot, usually a favourite."""
    channels = VEHICLES // GROUPS
    liking = rng.dirichlet(np.linspace(0.1, 0.5, channels), (PEOPLE, GROUPS)).cumsum(axis=2)
    chosen = (rng.random((PEOPLE, GROUPS, 1, PERIODS)) > liking[..., None]).sum(axis=2)
    watching = rng.random((PEOPLE, GROUPS, PERIODS)) < rng.beta(1.0, 1.5, (PEOPLE, 1, 1))
    return watching[:, GROUP] & (chosen[:, GROUP] == (np.arange(VEHICLES) // GROUPS)[:, None])


KINDS = (tastes, communities, browsers, rivals)


def simulated(kind: Callable[[np.random.Generator], Bools], with_last_issue: bool, seed: int) -> Study:
    """A survey of k of 4 issues, perhaps with a last issue besides; 26 other periods are the truth."""
    reading = kind(np.random.default_rng(seed))
    return study_of(
        reading[..., :4], reading[..., 6:], last_issue=reading[..., 4] if with_last_issue else None
    )
