"""The search: rounds of local search on the stand-in, each followed by exact scores of its best plans.

All its work is counted in steps and drawn from a fixed seed, so the same inputs give the same plan.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

import numpy as np

from mediaplanner.domain.arrays import Floats, Ints
from mediaplanner.domain.plan import Schedule
from mediaplanner.domain.progress import Progress
from mediaplanner.optimiser.aim import Aim
from mediaplanner.optimiser.choices import Choice
from mediaplanner.optimiser.correction import Correction
from mediaplanner.optimiser.kernels.limits import Limits, holds
from mediaplanner.optimiser.kernels.product import appraise
from mediaplanner.optimiser.kernels.wander import CHEAPER, DICE, wander
from mediaplanner.optimiser.stand_in import stand_in_for

Levels = tuple[int, ...]

_VISITS_A_ROUND = 12_000_000
_SCORES_A_ROUND = 4


@dataclass(frozen=True)
class Scored:
    """A plan with the evaluator's own figure for it."""

    levels: Levels
    cost: float
    value: float


class Scorer:
    """The stand-in and the exact scores so far, which searches at different budgets share."""

    def __init__(self, aim: Aim, choices: tuple[Choice, ...], progress: Progress) -> None:
        self.aim, self.choices, self.progress = aim, choices, progress
        self.stand_in = stand_in_for(aim, choices, progress)
        self.scored: dict[Levels, Scored] = {}
        self._errors: dict[Levels, float] = {}

    def schedule(self, levels: Levels) -> Schedule:
        pairs = zip(self.choices, levels, strict=True)
        return {
            choice.vehicle.id: choice.issues_at(level) for choice, level in pairs if level or choice.issues
        }

    def cost(self, levels: Levels) -> float:
        return sum(choice.costs[level] for choice, level in zip(self.choices, levels, strict=True))

    def score(self, levels: Levels) -> Scored:
        if levels not in self.scored:
            value = self.aim.value(self.schedule(levels), self.progress)
            self.scored[levels] = Scored(levels, self.cost(levels), value)
        return self.scored[levels]

    def bonus(self, best: Scored | None, random: np.random.Generator, daring: float) -> Floats:
        """What the scores so far say should be added to the stand-in, by vehicle and level."""
        worth = self.stand_in.ceilings
        if best is None or self.stand_in.exact:
            return np.zeros(worth.shape)
        for levels in self.scored.keys() - self._errors.keys():
            estimate = appraise(self.stand_in.product, np.array(levels), np.empty(worth.shape))
            self._errors[levels] = self.scored[levels].value - estimate
        plans = [best.levels, *(levels for levels in self.scored if levels != best.levels)]
        errors = np.array([self._errors[levels] for levels in plans])
        return Correction(worth, np.array(plans), errors).bonus(random, daring)


class Search:
    """Looks for the most value within `budget` or, where `goal` is finite, the least cost that meets it."""

    def __init__(self, scorer: Scorer, limits: Limits, budget: float, goal: float) -> None:
        self.scorer, self.limits, self.budget, self.goal = scorer, limits, budget, goal
        self.best: Scored | None = None
        self._random = np.random.default_rng(0)
        for levels in list(scorer.scored):
            self.consider(levels)

    @property
    def meets_goal(self) -> bool:
        return self.best is not None and self.best.value >= self.goal

    @property
    def ceiling(self) -> float:
        """The most that a better plan can cost."""
        return self.best.cost * CHEAPER if self.best and self.meets_goal else self.budget

    def consider(self, levels: Levels) -> None:
        """Score a plan, if it keeps the limits, and keep it if it is the best so far."""
        if holds(self.limits, self.budget, np.array(levels)):
            plan = self.scorer.score(levels)
            if self.best is None or self._merit(plan.value, plan.cost) > self._merit(
                self.best.value, self.best.cost
            ):
                self.best = plan

    def rounds(self, count: int) -> Iterator[float]:
        """Search on, yielding the share done after each round. The first is a greedy plan alone."""
        stand_in, costs = self.scorer.stand_in, self.limits.costs
        options = int(np.isfinite(costs).sum())
        steps = int(np.clip(_VISITS_A_ROUND // stand_in.visits, 4, max(options // 4, 4)))
        start = np.isfinite(costs).argmax(axis=1)
        for done in range(count + 1):
            daring = float(done % 2 and done < count - 2)
            bonus = self.scorer.bonus(self.best, self._random, daring)
            dice = self._random.random((steps if done else 1, DICE + len(costs)))
            plans, values = wander(stand_in.product, bonus, self.limits, self.ceiling, self.goal, start, dice)
            self._score_finalists(plans, values)
            start = plans[-1] if self.best is None else np.array(self.best.levels)
            self.scorer.progress.check()
            yield done / max(count, 1)

    def _score_finalists(self, plans: Ints, values: Floats) -> None:
        scorer = self.scorer
        found = {tuple(plan): value for plan, value in zip(plans.tolist(), values.tolist(), strict=True)}
        merits = {
            levels: self._merit(value, scorer.cost(levels))
            for levels, value in found.items()
            if value > -inf and levels not in scorer.scored
        }
        for levels in sorted(merits, key=merits.__getitem__, reverse=True)[:_SCORES_A_ROUND]:
            best = self.best
            if not (scorer.stand_in.exact and best and merits[levels] <= self._merit(best.value, best.cost)):
                self.consider(levels)

    def _merit(self, value: float, cost: float) -> tuple[float, float]:
        return round(min(value, self.goal), 11), -cost
