"""A small simulated survey whose answers the tests can count."""

from dataclasses import replace

import numpy as np

from mediaplanner.domain.question import Question
from tests.builders import make_survey


def make_town(size=900, seed=0):
    """Yes/no reading in which A and B share readers, C leans to the old, and the west is small."""
    random = np.random.default_rng(seed)
    sex, region = random.integers(0, 2, size), random.choice([-1, 0, 1, 2], size, p=[0.03, 0.5, 0.42, 0.05])
    age, taste = random.integers(18, 80, size), random.random(size) < 0.3
    chances = {
        "A": 0.05 + 0.6 * taste,
        "B": 0.03 + 0.5 * taste + 0.1 * sex,
        "C": age / 250,
        "D": 0.1 + 0.5 * (region == 2),
    }
    questions = (
        Question("Sex", sex, ("Female", "Male")),
        Question.of_numbers("Age", age.astype(float)),
        Question("Region", region, ("North", "South", "West")),
    )
    reading = {name: random.random(size) < chance for name, chance in chances.items()}
    survey = make_survey(reading, weights=random.lognormal(0, 0.4, size), questions=questions)
    return replace(survey, universe=2_000_000)


def reads(survey, name):
    return survey.vehicle(name).readership.last_issue
