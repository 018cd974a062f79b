"""Surveys to fit on, each with the reading against which its predictions are counted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from mediaplanner.domain.arrays import Bools, Floats, Ints
from mediaplanner.domain.reach_settings import ReachSettings
from mediaplanner.domain.readership import Kind, Readership
from mediaplanner.domain.survey import Survey
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.exposure.repeat import repeat_of

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


@dataclass(frozen=True, eq=False)
class Study:
    """`truth` is (respondents, vehicles, periods); the vehicles' ids are their positions, as text."""

    survey: Survey
    truth: Bools

    def among(self, rows: Ints) -> "Study":
        """The same study of a target, which keeps the whole survey's repeat correlations."""
        media = tuple(
            replace(
                v,
                readership=_some(v.readership, rows),
                repeat=repeat_of(self.survey, v, ReachSettings()).value,
            )
            for v in self.survey.media
        )
        return Study(Survey("", self.survey.weights[rows], media), self.truth[rows])


def _some(readership: Readership, rows: Ints) -> Readership:
    read, classes = readership.last_issue, readership.classes
    return replace(
        readership,
        last_issue=None if read is None else read[rows],
        classes=None if classes is None else classes[rows],
    )


def study_of(
    fit: Bools, truth: Bools, weights: Floats | None = None, last_issue: Bools | None = None
) -> Study:
    """A survey that asks about the periods in `fit`, and perhaps about a last issue besides."""
    size, vehicles, periods = fit.shape
    media = []
    for m in range(vehicles):
        classes = fit[:, m].sum(axis=1).astype(np.uint8)
        if last_issue is not None:
            readership = Readership(Kind.LAST_ISSUE_AND_CLASS, last_issue[:, m].copy(), classes, periods)
        elif periods > 1:
            readership = Readership(Kind.ISSUES, classes=classes, issues=periods)
        else:
            readership = Readership(Kind.YES_NO, last_issue=classes > 0)
        media.append(Vehicle(str(m), str(m), readership))
    return Study(Survey("", np.ones(size) if weights is None else weights, tuple(media)), truth)


def _same_sample(reading: pd.DataFrame, weights: Floats | None = None) -> Study:
    answers = reading.to_numpy()[:, reading.any().to_numpy(), None]
    return study_of(answers, answers, weights)


def anes() -> Study:
    table = pd.read_csv(DATA / "anes2016.csv")
    return _same_sample(table.filter(like=": ") == 1, table["weight"].to_numpy(copy=True))


def kaggle() -> Study:
    table = pd.read_csv(DATA / "kaggle2018_two_headers.csv", skiprows=[1], dtype=str)
    return _same_sample(table[[f"Q38_Part_{part}" for part in range(1, 21)]].notna())


def panel(name: str) -> Bools:
    """(people, items, periods) from a file with a row for each use."""
    table = pd.read_csv(DATA / f"{name}_panel.csv.gz")
    codes = [pd.factorize(table[column], sort=True)[0] for column in ("person", "item", "period")]
    reading = np.zeros([code.max() + 1 for code in codes], dtype=bool)
    reading[tuple(codes)] = True
    return reading


def dutch(waves: int) -> list[Study]:
    """Each run of `waves` waves in turn is the survey, and the other waves are the truth."""
    reading = panel("dutch2021")
    turns = [np.roll(reading, -first, axis=2) for first in range(reading.shape[2])]
    return [study_of(turn[..., :waves], turn[..., waves:]) for turn in turns]


def retail(weeks: int = 4, following: int = 8) -> list[Study]:
    """Surveys of `weeks` weeks through the year, each judged on the weeks that follow it."""
    reading = panel("retail")
    return [
        study_of(reading[..., first : first + weeks], reading[..., first + weeks : first + weeks + following])
        for first in range(0, reading.shape[2] - weeks - following + 1, 8)
    ]


def small_targets(studies: Sequence[Study], size: int, count: int, seed: int) -> list[Study]:
    """Random groups of `size` respondents, each fitted on its own as a target is."""
    rng = np.random.default_rng(seed)
    chosen = (studies[number % len(studies)] for number in range(count))
    return [study.among(rng.choice(len(study.truth), size, replace=False)) for study in chosen]
