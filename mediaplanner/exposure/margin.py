"""How far reach would move if the survey were taken again with other respondents."""

import numpy as np

from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.plan import Schedule
from mediaplanner.domain.progress import Progress
from mediaplanner.domain.reach_settings import Model
from mediaplanner.domain.sampling import Z_95
from mediaplanner.domain.survey import Form
from mediaplanner.exposure.model import ReachModel

REPLICATES = 24
_NUDGE = 0.5


def reach_margins(fitted: ReachModel, schedule: Schedule, progress: Progress) -> dict[Model, float]:
    """Half the 95% interval of each model's reach, for independently drawn respondents; empty without any.

    Personal probabilities are themselves estimates, so the spread of the respondents' chances understates
    the error. The model is refitted on weights nudged up or down at random instead. Most of what moves is a
    plain weighted mean, whose variance is known exactly; only the remainder is left to the few replicates.
    """
    if fitted.survey.form is not Form.RESPONDENTS or len(fitted.rows) < 2:
        return {}
    terms = _linear_terms(fitted, schedule, progress)
    random = np.random.default_rng(0)
    moves, reaches = [], []
    for replicate in range(REPLICATES):
        progress.report(replicate / REPLICATES, "Measuring the sampling margin")
        multipliers = random.choice([1 - _NUDGE, 1 + _NUDGE], len(fitted.rows))
        refitted = fitted.reweighted(multipliers)
        moves.append(terms @ multipliers / (fitted.weights @ multipliers))
        reaches.append([refitted.reach(schedule, model, 1, progress) for model in Model])
    design, outcomes = (np.array(rows) - np.mean(rows, axis=0) for rows in (moves, reaches))
    slopes, _, rank, _ = np.linalg.lstsq(design, outcomes, rcond=1e-6)
    explained = ((slopes.T @ terms) ** 2).sum(axis=1)
    remainder = ((outcomes - design @ slopes) ** 2).sum(axis=0) / (REPLICATES - 1 - rank) / _NUDGE**2
    return dict(zip(Model, (Z_95 * np.sqrt(explained + remainder)).tolist(), strict=True))


def _linear_terms(fitted: ReachModel, schedule: Schedule, progress: Progress) -> Floats:
    """(terms, respondents): weighted deviations of the chance of reach and of the answers on reading."""
    missed, exposures = np.ones(len(fitted.rows)), np.zeros(len(fitted.rows))
    for vehicle_id, issues in schedule.items():
        progress.check()
        vehicle = fitted.survey.by_id[vehicle_id]
        seen = vehicle.factor * vehicle.readership.average_issue(fitted.rows)
        missed *= 1 - seen
        exposures += seen * np.sqrt(len(issues))
    terms = np.array([fitted.chances(schedule, Model.CORR, 1, progress), missed, exposures])
    return np.asarray((terms - (terms @ fitted.weights)[:, None]) * fitted.weights)
