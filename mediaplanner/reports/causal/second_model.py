"""The model that a ranking is checked against under the 20% rule."""

from dataclasses import replace

import numpy as np

from mediaplanner.causal.ranking import Ranking, rank
from mediaplanner.causal.study import proposed_causes
from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.progress import SILENT, Progress
from mediaplanner.domain.project import Project, named
from mediaplanner.domain.rank_settings import Method
from mediaplanner.reports.causal.findings import study_of


def second_ranking(project: Project, progress: Progress = SILENT) -> tuple[Ranking, str]:
    """The ranking, and how it differs from the first.

    Where the planner has chosen no difference, it is the competing causes or else the estimator.
    """
    study, estimator, settings = study_of(project), project.rank.estimator, project.rank.stability
    other_causes = () if study.causes else proposed_causes(study.survey)
    method = settings.method if settings.method != estimator.method else None
    flips = settings.flip_causes and other_causes != study.causes
    if not (settings.vehicles or method or flips):
        flips = other_causes != study.causes
        method = (
            None if flips else Method.LIKELIHOOD if estimator.method is Method.SINGLES else Method.SINGLES
        )
    differences = []
    if settings.vehicles:
        study = replace(study, vehicles=_vehicle_set(project, settings.vehicles))
        differences.append(f"on {settings.vehicles} only")
    if method:
        estimator = replace(estimator, method=method)
        differences.append(f"by {method}")
    if flips:
        study = replace(study, causes=other_causes)
        differences.append(f"adjusted for {', '.join(other_causes)}" if other_causes else "unadjusted")
    return rank(study, estimator, progress), ", ".join(differences)


def ips_for(ranking: Ranking, ids: tuple[str, ...]) -> Floats:
    """NaN for a vehicle that the ranking does not have."""
    ips = ranking.ips
    return np.array([ips.get(key, np.nan) for key in ids], dtype=np.float64)


def _vehicle_set(project: Project, name: str) -> tuple[str, ...]:
    listed = named(project.vehicle_lists, name)
    media = project.survey.media
    ids = tuple(v.id for v in media if (v.id in listed.vehicles if listed else v.group == name))
    if not ids:
        raise InputError(f'This survey has no vehicles in a list or group called "{name}". Choose another.')
    return ids
