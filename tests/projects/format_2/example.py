"""What example.mplan holds: format 1's simulated project, with whatever format 2 adds away from its default.

Once format 2 is released the file never changes: restate these same values when the classes do.
"""

from dataclasses import replace
from datetime import date

import numpy as np

from mediaplanner.domain.accumulation import AccumulationCurve, GivenCurves
from mediaplanner.domain.brief import Changes, MonthBudget, Pattern, TargetGoal, VehicleLimit
from mediaplanner.domain.catalogue import CatalogueEntry
from mediaplanner.domain.client import Attachment, Client
from mediaplanner.domain.crosstab_settings import CrosstabItem, CrosstabItemKind, SavedCrosstab
from mediaplanner.domain.deal import AgreedPrice, Cancellation, Package
from mediaplanner.domain.flight import Flight, ServingTerms
from mediaplanner.domain.medium import Medium
from mediaplanner.domain.on_sale import OnSale
from mediaplanner.domain.optimised import FoundPurchase, SearchRecord, TargetOptimism
from mediaplanner.domain.plan import Booking, DateRange, Line, LineKind
from mediaplanner.domain.prototype import Host, Prototype
from mediaplanner.domain.question import AnswerAlias
from mediaplanner.domain.readership import Readership, ReadershipKind
from mediaplanner.domain.recipe import Coding, ColumnRule
from mediaplanner.domain.sheet_mapping import RowRule, SheetMapping, TableMapping
from mediaplanner.domain.survey import Measurement
from mediaplanner.domain.vehicle import Interval
from tests.projects.format_1 import example as format_1

UNMEASURED = CatalogueEntry("f", "Posters", "Walls Ltd", medium=Medium.OUTDOOR, aliases=("Billboards",))
CINEMA = CatalogueEntry("h", "Cinema", medium=Medium.CINEMA, period_days=14, users="[Age] < 35")
LAUNCH = CatalogueEntry("i", "Launch", prototype=Prototype((Host("g", 2.0),), 25.0, in_people=True))
ON_SALE = OnSale((0, 5), 3, True, 15, 2, (8,), (date(2027, 12, 15),))
CURVE = AccumulationCurve(((7, 0.5), (30, 1.0)))
SPECIAL = CatalogueEntry("special", "Mid-month", interval=Interval.MONTHLY, on_sale=ON_SALE)
SITE = CatalogueEntry("g", "Metered site", medium=Medium.DIGITAL)
CATALOGUE = replace(
    format_1.PROJECT.catalogue,
    entries=(*format_1.PROJECT.catalogue.entries, UNMEASURED, SPECIAL, SITE, CINEMA, LAUNCH),
)
VISITS = np.array([3.0, 0.0, 12.0, 0.0])
METERED = Measurement("g", Readership(ReadershipKind.YES_NO, VISITS > 0, volumes=VISITS))
WAVE, *OTHER_WAVES = format_1.PROJECT.waves
QUESTION, *OTHER_QUESTIONS = WAVE.questions
MATCHED = replace(QUESTION, aliases=("Q1",), answer_aliases=(AnswerAlias("First", QUESTION.answers[0]),))
WAVE = replace(WAVE, questions=(MATCHED, *OTHER_QUESTIONS))
PLAN, *OTHER_PLANS = format_1.PROJECT.plans
AGREED = AgreedPrice(0.6, 0.5, 12.5, "CPM", "€")
FLIGHTS = (Flight(PLAN.start, PLAN.end, 40.0, AGREED),)
TERMS = ServingTerms('[Sex] = "Female"', 0.8, True, 3, 20.0, 30.0, 5000.0)
LINES = (
    Line("g", price=12.5, kind=LineKind.IMPRESSIONS, flights=FLIGHTS, serving=TERMS),
    Line("", kind=LineKind.COST, label="Agency fee", share=0.1),
    Line(
        PLAN.lines[0].vehicle,
        (Booking(PLAN.start, 1, AgreedPrice(100.0, 80.0, 80.0, "Page")),),
        cancelled=(Cancellation(PLAN.end, PLAN.end, 2.0, 40.0, AgreedPrice(200.0, 160.0, 80.0, "Page")),),
        package=Package("Spring deal", 80.0),
    ),
)
ROWS = (RowRule(9, "ignore", "Quota met"),)
SPLIT = ColumnRule(("Web: *",), coding=Coding.VOLUME, ascribe=True, left_out=("Quota full",))
RECIPE = replace(format_1.RECIPE, encoding="macintosh", rows=ROWS, rules=(*format_1.RECIPE.rules, SPLIT))
MAPPING = SheetMapping(
    "Prices",
    "windows-1251",
    2,
    1,
    (("Betrag", "net"),),
    ROWS,
    (("B3", "90"),),
    (("Wkly", "Weekly"),),
    "Weekly",
    ("Betrag",),
    texts=(("Alle Preise netto", "ignore"),),
    start="2027-04-05",
)
PART = {name: value for name, value in vars(MAPPING).items() if name != "parts"}
MAPPING = replace(MAPPING, parts=(TableMapping(**PART | {"figures": "spend", "day_first": True}),))
CROSSTAB = replace(
    format_1.PROJECT.crosstab,
    base=(CrosstabItem(CrosstabItemKind.ANSWER, "[Age] >= 18"),),
    waves=(WAVE.id,),
    significance=True,
)
LOGO, TEMPLATE = Attachment.of("logo.png", b"picture"), Attachment.of("Agency.pptx", b"slides")

UNMATCHED = replace(format_1.PROJECT.rate_card.unmatched[0], commission=0.1)

SEARCH = SearchRecord(
    WAVE.id,
    (TargetOptimism("Adults", "[Age] >= 18", (0.03, 0.01)),),
    (FoundPurchase(PLAN.lines[0].vehicle, "insertions", 2.0, 1.0),),
)

PROJECT = replace(
    format_1.PROJECT,
    waves=(replace(WAVE, recipe=RECIPE, measurements=(*WAVE.measurements, METERED)), *OTHER_WAVES),
    plans=(
        PLAN,
        *OTHER_PLANS,
        replace(PLAN, name="Mixed", id="mixed", rate_card=format_1.PROJECT.rate_card.id, lines=LINES),
        replace(PLAN, name="Optimised", id="optimised", search=SEARCH),
    ),
    catalogue=CATALOGUE,
    rate_cards=(replace(format_1.PROJECT.rate_card, mappings=(MAPPING,), unmatched=(UNMATCHED,)),),
    rank=replace(format_1.RANK, causes=("Sex", "[Age] < 35")),
    results=replace(format_1.PROJECT.results, effective_up_to=10),
    curves=GivenCurves(((Interval.WEEKLY, CURVE),), (("special", CURVE),)),
    saved_crosstabs=(SavedCrosstab("Adults by age", CROSSTAB),),
    client=Client("Acme", "Spring", "Start early.", "AA2200", LOGO, TEMPLATE, corr_only=True),
    brief=replace(
        format_1.BRIEF,
        booked_until=PLAN.start,
        changes=Changes.FEWEST,
        gain_per_change=0.01,
        pattern=Pattern.BURST,
        limits=(*format_1.BRIEF.limits, VehicleLimit("h", 0, None, 500.0, 9000.0, 4, 2e6)),
        spend_step=250.0,
        blackouts=(DateRange(date(2027, 5, 3), date(2027, 5, 9)),),
        month_budgets=(MonthBudget(date(2027, 5, 1), 4000.0),),
        weekly_reach=0.2,
        weekly_grp=30.0,
        targets=(TargetGoal(format_1.PROJECT.targets[0].id, 0.7, 0.2),),
    ),
    plan_mappings=(replace(MAPPING, figures="spend", day_first=True),),
    last_id=3,
)
