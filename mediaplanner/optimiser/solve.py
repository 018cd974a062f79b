"""The best plan for a brief, and the best plans across a range of budgets."""

from collections.abc import Sequence
from math import inf

from mediaplanner.domain.brief import Goal
from mediaplanner.domain.errors import InputError, NotReady
from mediaplanner.domain.plan import Schedule
from mediaplanner.domain.progress import SILENT, Progress
from mediaplanner.domain.scheduling import schedule_of
from mediaplanner.optimiser.aim import Aim
from mediaplanner.optimiser.choices import NO_PRICE, Choice, LeftOut, Market, choices_in
from mediaplanner.optimiser.conflicts import impossible, money
from mediaplanner.optimiser.layout import proposal_for
from mediaplanner.optimiser.optimum import Optimum, Proposal
from mediaplanner.optimiser.proof import bound_on, prove
from mediaplanner.optimiser.search import Scorer, Search
from mediaplanner.optimiser.terms import Terms, any_plan

_ROUNDS = 20
_FRONTIER_ROUNDS = 3
# A reach that equals the goal but for rounding meets it.
_ROUNDING = 1e-12


def best_plan(aim: Aim, market: Market, budget: float, progress: Progress = SILENT) -> Optimum:
    """Offers each improvement as it is found. `budget` may be inf where the goal is the least cost."""
    brief = aim.brief
    choices, left_out = choices_in(market, brief, budget)
    if not choices:
        raise _nothing_on_sale(left_out)
    terms = Terms.of(choices, brief, budget)
    allowed, certain = any_plan(terms)
    if allowed is None and certain:
        raise impossible(terms, True, progress)
    goal = brief.reach_goal - _ROUNDING if brief.goal is Goal.LEAST_COST else inf
    search = Search(Scorer(aim, choices, progress), terms.limits(), terms.budget, goal)
    _consider(search, choices, schedule_of(market.plan, market.survey))
    offered = None
    for done in search.rounds(_ROUNDS * brief.effort):
        if search.best is not offered and (goal == inf or search.meets_goal):
            offered = search.best
            progress.offer(Optimum(_proposal(market, search), left_out))
        progress.report(0.9 * done, "Searching")
    if allowed is not None and (search.best is None or not search.meets_goal):
        search.consider(tuple(allowed.tolist()))
    if search.best is None:
        raise impossible(terms, False, progress)
    progress.report(0.9, "Looking for a proof")
    proved = prove(search)
    if goal < inf and not search.meets_goal:
        raise _out_of_reach(search, proved)
    own_figure = search.best.value if goal == inf else search.best.cost
    return Optimum(
        _proposal(market, search), left_out, True, proved, own_figure if proved else bound_on(search)
    )


def frontier(
    aim: Aim, market: Market, budgets: Sequence[float], known: Proposal, progress: Progress = SILENT
) -> tuple[Proposal, ...]:
    """The best plan at each budget that can keep the limits, and `known`, by rising cost and value.

    Each gets a shorter search than `best_plan` gives, and starts from the plans of the lower budgets.
    """
    choices, _ = choices_in(market, aim.brief, max(*budgets, known.cost))
    scorer = Scorer(aim, choices, progress)
    found = [known]
    for index, budget in enumerate(sorted(budgets)):
        terms = Terms.of(choices, aim.brief, budget)
        search = Search(scorer, terms.limits(), terms.budget, inf)
        _consider(search, choices, known.schedule)
        for done in search.rounds(_FRONTIER_ROUNDS * aim.brief.effort):
            progress.report((index + done) / len(budgets), "Tracing the frontier")
        if search.best and search.best.value and scorer.schedule(search.best.levels) != known.schedule:
            found.append(_proposal(market, search))
    points: list[Proposal] = []
    for proposal in sorted(found, key=lambda proposal: (proposal.cost, -proposal.value)):
        if proposal is known or not points or proposal.value > points[-1].value:
            points.append(proposal)
    return tuple(points)


def _consider(search: Search, choices: Sequence[Choice], schedule: Schedule) -> None:
    """Enter a plan that is already known, so that the result is never worse than it."""
    levels = tuple(sum(schedule.get(choice.vehicle.id, ())) - sum(choice.issues) for choice in choices)
    if all(level < len(choice.costs) for choice, level in zip(choices, levels, strict=True)):
        search.consider(levels)


def _proposal(market: Market, search: Search) -> Proposal:
    assert search.best is not None
    return proposal_for(market, search.scorer.choices, search.best.levels, search.best.value)


def _nothing_on_sale(left_out: Sequence[LeftOut]) -> InputError:
    if all(vehicle.reason == NO_PRICE for vehicle in left_out):
        return NotReady("No vehicle has a price. Import or type a rate card in Rates.")
    reasons = "; ".join(dict.fromkeys(vehicle.reason for vehicle in left_out))
    return NotReady(f"Every vehicle is left out ({reasons}). Tick, price or allow at least one.")


def _out_of_reach(search: Search, proved: bool) -> InputError:
    assert search.best is not None
    within = "the limits" if search.budget == inf else f"the limits and the budget of {money(search.budget)}"
    return InputError(
        f"No plan {'reaches' if proved else 'was found that reaches'} the goal of {100 * search.goal:g}% within "
        f"{within}. The most found is {search.best.value:.2%}, for {money(search.best.cost)}. "
        "Lower the reach goal, or allow more vehicles or insertions."
    )
