"""Quantities a day, bonuses, worded bars, compact dates, units and side dates in a plan."""

import pytest

from mediaplanner.domain.cost import cost_plan
from tests.importers.test_plan_accounting import answered, check, pasted

RADIO, SITE, WEEKS = "Talkback AM|3 May|5 May", "Newsflow|1 May|31 May", "3 May|10 May|17 May"
SIX, FREE = "Talkback AM 3.5x2 4.5x2 5.5x2", "Free quantity on top"


@pytest.mark.parametrize(
    "kind",
    [
        # The sheet > the answers > the plan > its cost. 3 May 2027 is a Monday.
        f"Station|Start|End|Spots per day|Cost;{RADIO}|2|600 >  > {SIX} > 600",
        f"Station|Start|End|Spots per day|Spots;{RADIO}|2|6 >  > {SIX}",
        f"Station|Start|End|Spots/day|Spots;{RADIO}|2|3 > Go by this quantity a day > {SIX}",
        f"Station|Start|End|Spots/day|Spots;{RADIO}|5|6 > Go by the other quantities > {SIX}",
        f"Station|Start|End|Pro Tag;{RADIO}|20 > Quantity a day > Talkback AM 3.5-5.5=60",
        f"Station|Start|End|Daily GRPs;{RADIO}|10 >  > Talkback AM 3.5-5.5=30",
        f"Station|Days|Spots per day|{WEEKS};Talkback AM|Weekends|2||x| >  > Talkback AM 15.5x2 16.5x2",
        "Station|Start|Days|Spots a day;Talkback AM|3 May|Mon-Wed|2 > Such rows run for a week > " + SIX,
        f"Site|Start|End|Impressions|Added value imps|CPM|Cost;{SITE}|100000|20000|9|900 > {FREE}"
        " > Newsflow 1.5-31.5=100000; Newsflow 1.5-31.5=20000 > 900",
        f"Title|Bonus|Cost|{WEEKS};Flashbulb|1|900||1| > {FREE} > Flashbulb 10.5; Flashbulb 10.5 > 900",
        f"Station|{WEEKS};Talkback AM|40 GRPs p/w|→| >  > Talkback AM 3.5-16.5=80",
        f"Station|Days|{WEEKS};Talkback AM|Sat|3 spots p/w|→| >  > Talkback AM 8.5x3 15.5x3",
        f"Station|Days|{WEEKS};Talkback AM|Mon-Wed|2 spots per day|| >  > {SIX}",
        f"Site|{WEEKS};Newsflow|2.5m imps|| >  > Newsflow 3.5-9.5=2500000",
        f"Site|{WEEKS};Newsflow|2.5m imps|→| > For each column > Newsflow 3.5-16.5=5000000",
        f"Station|{WEEKS};Talkback AM|40 GRPs||30 > The others are GRPs too"
        " > Talkback AM 3.5-9.5=40 17.5-23.5=30",
        "Title|Date;Flashbulb|270503;Her Week|270510 >  > Flashbulb 3.5; Her Week 10.5",
        "Title|Date;Flashbulb|03052027;Her Week|17052027 >  > Flashbulb 3.5; Her Week 17.5",
        "Title|Date;Flashbulb|240527 > Day first > Flashbulb 24.5",
        "Titel|Införingsdag;Flashbulb|270503 > The date, or the start > Flashbulb 3.5",
        "Title|270503|270510;Flashbulb||1 >  > Flashbulb 10.5",
        f"Title|Date|{WEEKS};Flashbulb|11 May||1| >  > Flashbulb 10.5",
        f"Title|Date|{WEEKS};Flashbulb|17 May||1| > Go by the grid > Flashbulb 10.5",
        f"Title|Date|{WEEKS};Flashbulb|17 May||1| > Go by this date > Flashbulb 17.5",
        f"Title|Issue date|{WEEKS};Flashbulb|17 May||1| >  > Flashbulb 10.5",
        f"Title|Week|{WEEKS};Flashbulb|W19||1|;Her Week|1|1|| >  > Flashbulb 10.5; Her Week 3.5",
        f"Title|Week|{WEEKS};Flashbulb|W25||1| > Go by the grid > Flashbulb 10.5",
        f"Site|{WEEKS};Newsflow|150.000 imps|| >  > Newsflow 3.5-9.5=150000",
        f"Site|{WEEKS};Newsflow|1.250m imps|| > Nothing is bought > Newsflow",
        "Station|Days|May|Jun;Talkback AM|Mon||1 spots p/w > 4 in all > Talkback AM 7.6 14.6 21.6 28.6",
        f"Title|Weeks|{WEEKS};Flashbulb|2|1||1 >  > Flashbulb 3.5 17.5",
        f"Title|Weeks|{WEEKS};Flashbulb|3|1|| > Go by the grid > Flashbulb 3.5",
    ],
)
def test_kinds(sample, kind):
    check(sample, kind)


@pytest.mark.parametrize(
    ("text", "answers", "unit"),
    [
        ("Title|Formaat|May|Jun;Lustre|half page|1|", [], "Half page"),
        ("Title|Formaat|May|Jun;Lustre|1/2|1|", ["Unit"], "1/2"),
        ("Title|Formaat|Date;Lustre|1/2|1 May", ["Unit"], "1/2"),
        ("Title|Formaat|Date;Lustre|1/2|1 May", ["Not used"], ""),
        ("Title|Position|Date;Lustre|Cover|1 May", [], ""),
    ],
)
def test_units_under_an_unknown_heading_are_used_or_asked_about(sample, text, answers, unit):
    assert [line.unit for line in answered(sample, pasted(text), *answers).plan.lines] == [unit]


@pytest.mark.parametrize(
    ("title", "cells", "total"),
    [("Net spend, €000;", "22|11|33", "5"), ("Spend;", "22000|11000|33000", "5000")],
)
def test_money_only_under_total_can_be_kept_as_a_cost(sample, title, cells, total):
    text = f"{title}Vehicle|Apr|May|Total;Newsflow|{cells};Contingency|||{total}"
    plan = answered(sample, pasted(text), "Keep it as a cost").plan
    assert cost_plan(plan, sample.rate_card).total == pytest.approx(38000)
