"""A small survey whose vehicles share readers."""

import numpy as np

from tests.builders import make_survey


def related_survey(rng, vehicles, respondents=300, issues=None, repeat=None):
    tastes = rng.normal(size=(3, respondents))
    appeal = rng.uniform(-2.5, -0.5, (vehicles, 1)) + 1.5 * tastes[rng.integers(0, 3, vehicles)]
    read = rng.binomial(issues or 1, 1 / (1 + np.exp(-appeal)))
    reading = {f"V{index}": answers for index, answers in enumerate(read)}
    return make_survey(reading, weights=rng.uniform(0.5, 2, respondents), issues=issues, repeat=repeat)
