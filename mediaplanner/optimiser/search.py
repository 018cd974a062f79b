"""The search: rounds of local search on the stand-in, each followed by exact scores of its best plans.

All its work is counted in steps and drawn from a fixed seed, so the same inputs give the same plan.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil, inf

import numpy as np

from mediaplanner.domain.arrays import Floats, Ints
from mediaplanner.domain.plan import Schedule
from mediaplanner.domain.progress import Progress
from mediaplanner.domain.reach_settings import Model
from mediaplanner.optimiser.aim import Aim
from mediaplanner.optimiser.choices import Choice
from mediaplanner.optimiser.correction import Correction
from mediaplanner.optimiser.kernels.limits import Limits, holds
from mediaplanner.optimiser.kernels.product import appraise
from mediaplanner.optimiser.kernels.wander import CHEAPER, DICE, wander
from mediaplanner.optimiser.stand_in import stand_in_for

Levels = tuple[int, ...]

_VISITS_A_ROUND = 3_000_000
_SCORES_A_ROUND = 2
# Where scores are dear, rounds are fewer: their number times respondents times vehicles bought is about this.
_SCORING = 20_000_000
_FEWEST_ROUNDS, _MOST_ROUNDS = 20, 80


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
        if aim.is_correlated and self.stand_in.independent:
            # With every probability 0 or 1 the models agree, and no pair need be fitted.
            self.aim = replace(aim, brief=replace(aim.brief, model=Model.FULL))
        self.scored: dict[Levels, Scored] = {}
        self._errors: dict[Levels, float] = {}

    def schedule(self, levels: Levels) -> Schedule:
        pairs = zip(self.choices, levels, strict=True)
        return {
            choice.vehicle.id: choice.issues_at(level) for choice, level in pairs if level or choice.issues
        }

    def score(self, levels: Levels) -> Scored:
        if levels not in self.scored:
            value = self.aim.value(self.schedule(levels), self.progress)
            cost = sum(choice.costs[level] for choice, level in zip(self.choices, levels, strict=True))
            self.scored[levels] = Scored(levels, cost, value)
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
        self._last: Ints = np.isfinite(limits.costs).argmax(axis=1)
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
            if self._beats_best(plan.value, plan.cost):
                self.best = plan

    def polish(self) -> None:
        """Make the moves that plainly improve the best plan. Without one, build a plan greedily."""
        self._round(1, 0.0)

    def rounds(self, part: float = 1.0) -> Iterator[float]:
        """Do that `part` of a whole search, yielding the share done after each round.

        The first plan, which is greedy, shows how dear a score is. Every other round dares more.
        """
        self.polish()
        yield 0.0
        scorer, options = self.scorer, int(np.isfinite(self.limits.costs).sum())
        affordable = _SCORING // (len(scorer.aim.model.rows) * max(int(np.count_nonzero(self._last)), 1))
        count = ceil(
            part * scorer.aim.brief.effort * max(min(affordable, options, _MOST_ROUNDS), _FEWEST_ROUNDS)
        )
        steps = max(min(_VISITS_A_ROUND // scorer.stand_in.visits, options // 12), 6)
        for done in range(1, count + 1):
            self._round(steps, float(done % 2 and done < count - 2))
            yield done / count

    def _round(self, steps: int, daring: float) -> None:
        scorer, limits = self.scorer, self.limits
        scorer.progress.check()
        start = self._last if self.best is None else np.array(self.best.levels)
        bonus = scorer.bonus(self.best, self._random, daring)
        dice = self._random.random((steps, DICE + len(start)))
        plans, values = wander(scorer.stand_in.product, bonus, limits, self.ceiling, self.goal, start, dice)
        self._last = plans[-1]
        costs = limits.costs[np.arange(len(start)), plans].sum(axis=1)
        found = dict(
            zip(map(tuple, plans.tolist()), zip(values.tolist(), costs.tolist(), strict=True), strict=True)
        )
        fresh = [levels for levels in found if found[levels][0] > -inf and levels not in scorer.scored]
        for levels in sorted(fresh, key=lambda each: self._merit(*found[each]), reverse=True)[
            :_SCORES_A_ROUND
        ]:
            value, cost = found[levels]
            if not scorer.stand_in.exact or self._beats_best(value + scorer.stand_in.product.slack, cost):
                self.consider(levels)

    def _beats_best(self, value: float, cost: float) -> bool:
        return self.best is None or self._merit(value, cost) > self._merit(self.best.value, self.best.cost)

    def _merit(self, value: float, cost: float) -> tuple[bool, float, float]:
        """Meeting the goal comes first, then value short of it, then a low cost."""
        return value >= self.goal, round(min(value, self.goal), 11), -cost
