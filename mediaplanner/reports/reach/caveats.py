"""How firm a plan's reach is, and why the two models differ on it."""

from dataclasses import replace
from math import fsum

import numpy as np

from mediaplanner.domain.progress import SILENT, Progress
from mediaplanner.domain.reach_settings import Model
from mediaplanner.domain.survey import Form
from mediaplanner.exposure.gap import Gap, gap_between_models
from mediaplanner.reports.reach.case import Case

REPEAT_RANGE = (0.3, 0.7)
_VISIBLE = 0.0005
_MOST_PAIRS_NAMED = 3


def reach_ranges(case: Case, progress: Progress = SILENT) -> dict[Model, tuple[float, float]]:
    """Each model's least and greatest reach over REPEAT_RANGE; empty unless a turnover is assumed."""
    if not case.assumed:
        return {}
    ends = [replace(case, settings=replace(case.settings, assumed_repeat=end)).model for end in REPEAT_RANGE]
    reaches = {model: [end.reach(case.schedule, model, 1, progress) for end in ends] for model in Model}
    return {model: (min(values), max(values)) for model, values in reaches.items()}


def why_models_differ(case: Case, progress: Progress = SILENT) -> str:
    fitted = case.model
    overlaps = fitted.overlaps(list(case.schedule), progress)
    gap = gap_between_models(fitted, case.schedule, overlaps, progress)
    unknown = int(np.triu(~overlaps.known, 1).sum())
    causes = [cause for cause in (_overlap_clause(case, gap), _loyalty_clause(gap)) if cause]
    total = gap.loyalty + gap.overlap
    if causes:
        difference = f"{_points(total)} points {'below' if total >= 0 else 'above'}"
        sentence = f"Corr-Binomial reach is {difference} Full-Binomial: {', and '.join(causes)}."
    elif unknown:
        sentence = "The two models agree."
    else:
        sentence = "The two models agree on reach: shared and loyal readers move it by under 0.1 points."
    return f"{sentence} {_why_unknown(case, unknown)}" if unknown else sentence


def _points(share: float) -> str:
    return f"{abs(share) * 100:.1f}"


def _overlap_clause(case: Case, gap: Gap) -> str:
    if abs(gap.overlap) < _VISIBLE:
        return ""
    effect = "shared readers take off" if gap.overlap > 0 else "vehicles with separate readers add"
    named: list[tuple[str, str, float]] = []
    for pair in gap.pairs[:_MOST_PAIRS_NAMED]:
        if fsum(part for _, _, part in named) / gap.overlap <= 0.5:
            named.append(pair)
    media = case.survey.by_id
    pairs = "; ".join(f"{media[first].name} with {media[second].name}" for first, second, _ in named)
    return f"{effect} {_points(gap.overlap)}" + (f" (above all {pairs})" if pairs else "")


def _loyalty_clause(gap: Gap) -> str:
    return f"loyal readers of one vehicle take off {_points(gap.loyalty)}" if gap.loyalty >= _VISIBLE else ""


def _why_unknown(case: Case, pairs: int) -> str:
    counted = f"{pairs:,} pair{'s' * (pairs > 1)} of vehicles"
    if case.survey.form is Form.SUMMARY:
        return f"No duplication was given for {counted}, taken as unrelated: paste it in Correlations."
    return (
        f"The survey has probabilities but no observed reading, so the correlation of {counted} cannot be "
        "estimated: import last-issue answers, or paste correlations or duplications in Correlations."
    )
