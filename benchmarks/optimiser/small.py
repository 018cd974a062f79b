"""Every goal and limit on a few real vehicles, against trying every plan."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

import numpy as np

from benchmarks.optimiser.problems import (
    GOALS,
    LIMITS,
    Problem,
    exhaustive,
    figure_of,
    random_problem,
    value_of,
)
from benchmarks.optimiser.surveys import some_vehicles, survey_called
from benchmarks.timing import print_table
from mediaplanner.domain.brief import Goal
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.vehicle import Interval


def report(long: bool) -> None:
    headings = (
        "Goal",
        "Problems",
        "Equal to exhaustive search",
        "Proved",
        "Impossible, and refused",
        "Defeat greedy",
    )
    print_table("Small problems", headings, (_row(goal, long) for goal in GOALS))


def _problems(goal: str, long: bool) -> Iterator[Problem]:
    rng = np.random.default_rng([8101, list(GOALS).index(goal)])
    mixes = [
        (),
        *zip(LIMITS),
        *(tuple(rng.choice(LIMITS, 3, replace=False)) for _ in range(19 if long else 1)),
    ]
    for limits, name in zip(mixes, cycle(("ANES", "Dutch", "Sample"))):
        survey = some_vehicles(survey_called(name), 5 if long else 4, rng)
        survey = survey.with_vehicles(*(replace(vehicle, interval=Interval.ANY) for vehicle in survey.media))
        problem = random_problem(survey, rng, GOALS[goal], limits)
        everything = value_of(problem, dict.fromkeys(survey.by_id, (1, 1, 1)))
        yield replace(problem, brief=replace(problem.brief, reach_goal=everything * rng.uniform(0.3, 0.7)))


def _row(goal: str, long: bool) -> tuple[object, ...]:
    problems = list(_problems(goal, long))
    equal = proved = refused = traps = 0
    for problem in problems:
        expected, offers = exhaustive(problem), []
        try:
            optimum = problem.solve(offer=offers.append)
        except InputError:
            refused += expected is None
            continue
        tolerance = 1e-6 if problem.brief.goal is Goal.LEAST_COST else 1e-10
        equal += expected is not None and abs(figure_of(problem, optimum) - expected) <= tolerance
        proved += optimum.proved
        # The first plan on offer is the greedy one, after its trades.
        traps += not offers or abs(figure_of(problem, offers[0]) - figure_of(problem, optimum)) > tolerance
    return goal, len(problems), equal, proved, refused, traps
