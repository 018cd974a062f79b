"""The best plan for a brief, and the best plans across a range of budgets."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from math import inf

from mediaplanner.domain.arrays import Ints
from mediaplanner.domain.brief import Brief, Goal
from mediaplanner.domain.errors import InputError, NotReady
from mediaplanner.domain.plan import Plan, Schedule
from mediaplanner.domain.progress import SILENT, Progress
from mediaplanner.domain.ratecard import Rate, RateCard
from mediaplanner.domain.reach_settings import Model
from mediaplanner.domain.scheduling import schedule_of
from mediaplanner.domain.tabulated import survey_from_summary
from mediaplanner.domain.wording import money
from mediaplanner.exposure.model import reach_model
from mediaplanner.optimiser.aim import Aim
from mediaplanner.optimiser.bounds import bound_on
from mediaplanner.optimiser.choices import NO_PRICE, LeftOut, Market, choices_in
from mediaplanner.optimiser.conflicts import impossible
from mediaplanner.optimiser.layout import proposal_for
from mediaplanner.optimiser.optimum import Optimum, Proposal
from mediaplanner.optimiser.proof import Proof
from mediaplanner.optimiser.search import Scorer, Search
from mediaplanner.optimiser.terms import Terms, any_plan

_PART_FOR_A_POINT = 0.15
# A reach that equals the goal but for rounding meets it.
_ROUNDING = 1e-12


def best_plan(
    aim: Aim,
    market: Market,
    budget: float,
    progress: Progress = SILENT,
    offer: Callable[[Optimum], object] = lambda _: None,
) -> Optimum:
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
    proof, offered = Proof(search), None
    for _ in _improve(search, proof, schedule_of(market.plan, market.survey), allowed):
        if search.best is not offered and (goal == inf or search.meets_goal):
            offered = search.best
            offer(Optimum(_proposal(market, search), left_out))
    if search.best is None:
        raise impossible(terms, False, progress)
    if goal < inf and not search.meets_goal:
        raise _out_of_reach(search, proof.is_complete)
    own_figure = search.best.value if goal == inf else search.best.cost
    bound = own_figure if proof.is_complete else bound_on(search, search.best)
    return Optimum(_proposal(market, search), left_out, True, proof.is_complete, bound)


def _improve(search: Search, proof: Proof, present: Schedule, allowed: Ints | None) -> Iterator[None]:
    """Yields whenever the best plan may have changed. `allowed` is a fallback that keeps the limits."""
    for done in search.rounds():
        if done:
            proof.advance()
        else:
            _consider(search, present)
        if search.best is None and allowed is not None:
            search.consider(tuple(allowed.tolist()))
        yield
        if proof.is_complete:
            return
        search.scorer.progress.report(done, "Searching")
    proof.exhaust()


def best_plans(
    aim: Aim, market: Market, budgets: Sequence[float], known: Proposal, progress: Progress = SILENT
) -> Iterator[tuple[Proposal, ...]]:
    """The best plan at each budget that can keep the limits, and `known`, by rising cost and value.

    Yields them as they grow. Each search is short, and starts from the plans of the lower budgets.
    """
    choices, _ = choices_in(market, aim.brief, max(*budgets, known.cost))
    scorer = Scorer(aim, choices, progress)
    found = [known]
    for index, budget in enumerate(sorted(budgets)):
        terms = Terms.of(choices, aim.brief, budget)
        search = Search(scorer, terms.limits(), terms.budget, inf)
        _consider(search, known.schedule)
        for done in search.rounds(_PART_FOR_A_POINT):
            progress.report((index + done) / len(budgets), "Tracing the frontier")
        if search.best and search.best.value and scorer.schedule(search.best.levels) != known.schedule:
            found.append(_proposal(market, search))
            yield _rising(found, known)


def warm_up() -> None:
    """Compile the kernels, or load them from disk, so that the first search need not wait."""
    survey = survey_from_summary("", {"a": 0.5}, None)
    market = Market(survey, RateCard(rates=(Rate("a", 1.0),)), Plan("", date.min, date.min), dated=False)
    aim = Aim(reach_model(survey), Brief(model=Model.FULL, max_insertions=1))
    best_plan(aim, market, 1.0)


def _rising(found: Sequence[Proposal], known: Proposal) -> tuple[Proposal, ...]:
    points: list[Proposal] = []
    for proposal in sorted(found, key=lambda proposal: (proposal.cost, -proposal.value)):
        if proposal is known or not points or proposal.value > points[-1].value:
            points.append(proposal)
    return tuple(points)


def _consider(search: Search, schedule: Schedule) -> None:
    """Enter a plan that is already known, so that the result is never worse than it."""
    choices = search.scorer.choices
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
    shares = "widen the groups' shares, " if search.scorer.aim.brief.shares else ""
    within = "the limits" if search.budget == inf else f"the limits and the budget of {money(search.budget)}"
    return InputError(
        f"No plan {'reaches' if proved else 'was found that reaches'} the goal of {100 * search.goal:g}% "
        f"within {within}. The most found is {search.best.value:.2%}, for {money(search.best.cost)}. "
        f"Lower the reach goal, {shares}or allow more vehicles or insertions."
    )
