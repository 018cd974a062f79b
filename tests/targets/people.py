"""A small survey with awkward names and missing answers, kept as plain records too."""

import numpy as np

from mediaplanner.domain.question import Question
from tests.builders import make_survey

SIZE = 150
WORDS = {
    "Sex": ("Female", "Male"),
    'Q7 [brand] "used" & <b>': (
        'say "hi"',
        "it's",
        "a]b",
        "and",
        "Don’t know",
        "12",
        "naïve 🙂",
        "two\nlines",
    ),
    "not": ("None", "NA"),
}
NUMBERS = {"Age": tuple(range(18, 80)), "Score (-1..1)": (-1.0, -0.25, 0.0, 1e-7, 0.1, 1.0)}
VEHICLES = ("Vogue", "Elle, UK", "TV: 20/20", "A]] or [B")


def _records():
    rng = np.random.default_rng(5)
    records = [{"weight": float(rng.uniform(0.3, 3))} for _ in range(SIZE)]
    for name, answers in {**WORDS, **NUMBERS, "Owns gun": (False, True)}.items():
        for index, record in enumerate(records):
            is_missing = index >= len(answers) and rng.random() < 0.15
            record[name] = (
                None if is_missing else answers[index if index < len(answers) else rng.integers(len(answers))]
            )
    for name in VEHICLES:
        for record in records:
            record[name] = bool(rng.random() < 0.4)
    return records


RECORDS = _records()


def _survey():
    def column(name):
        return [record[name] for record in RECORDS]

    questions = [
        Question(name, np.array([-1 if a is None else labels.index(a) for a in column(name)]), labels)
        for name, labels in WORDS.items()
    ]
    questions += [Question.of_numbers(name, np.array(column(name), dtype=float)) for name in NUMBERS]
    owns = column("Owns gun")
    yes, answered = np.array([a is True for a in owns]), np.array([a is not None for a in owns])
    questions.append(Question.yes_no("Owns gun", yes, answered, is_outcome=True))
    reading = {name: column(name) for name in VEHICLES}
    return make_survey(reading, weights=column("weight"), questions=questions, universe=2e6)


SURVEY = _survey()
