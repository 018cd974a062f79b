"""Showing that no plan beats the one found, or how far it may be from the best."""

from math import inf

import numpy as np

from mediaplanner.optimiser.bounds import lines_above
from mediaplanner.optimiser.kernels.tree import branch_and_bound, list_plans
from mediaplanner.optimiser.search import Search

_VISITS = 400_000_000
_SCORING = 200_000_000
_CALL = 40_000


def prove(search: Search) -> bool:
    """Cover every plan that could beat the search's best, if they are few enough, keeping any that does.

    A plan is only ever ruled out by a bound that holds for the goal itself.
    """
    scorer, limits, best = search.scorer, search.limits, search.best
    assert best is not None
    stand_in, aim = scorer.stand_in, scorer.aim
    order = np.argsort(-stand_in.ceilings[:, -1], kind="stable")
    nodes = aim.brief.effort * _VISITS // (stand_in.visits + 30 * limits.costs.size)
    least_cost = search.goal < inf
    if stand_in.exact:
        found = np.array(best.levels)
        floor = search.goal - stand_in.slack if least_cost else best.value + stand_in.slack
        diminishing = aim.exposures == 1
        complete = branch_and_bound(
            stand_in.product, diminishing, limits, search.ceiling, order, found, floor, least_cost, nodes
        )
        levels = tuple(found.tolist())
        search.consider(levels)
        # A plan that the stand-in passed within its slack may have hidden dearer ones that meet the goal.
        return complete and (
            not least_cost or levels == best.levels or scorer.score(levels).value >= search.goal
        )
    insertions = sum(best.levels) + int(limits.locked.sum())
    most = aim.brief.effort * _SCORING // (_CALL + len(aim.model.rows) * insertions * aim.exposures)
    floor = (search.goal if least_cost else best.value) - stand_in.slack
    plans, complete = list_plans(limits, search.ceiling, order, stand_in.ceilings, floor, most, 100 * most)
    for plan in plans.tolist() if complete else ():
        search.consider(tuple(plan))
    return complete


def bound_on(search: Search) -> float | None:
    """The most value that any plan can have or, for the least cost, the least that one can cost.

    None where the bound would say nothing.
    """
    scorer, best = search.scorer, search.best
    assert best is not None
    budget = best.cost if search.meets_goal else search.budget
    one_plus, start = scorer.aim.exposures == 1, np.array(best.levels)
    lines = list(lines_above(scorer.stand_in, one_plus, search.limits.costs, budget, start, scorer.progress))
    if search.meets_goal:
        least = max((budget - (most - search.goal) / rate for most, rate in lines if rate > 0), default=0.0)
        return min(least, best.cost) if least > 0 else None
    most = min(most for most, _ in lines)
    return max(most, best.value) if most < scorer.aim.top - 1e-9 else None
