"""Dates agree with the years that a sheet states, and a question's answers give the right plan."""

from datetime import date

import openpyxl
import pytest

import mediaplanner as mp
from tests.importers.test_plan_accounting import answered, check, pasted

WINTER = "Title|Oct|Nov|Dec|Jan|Feb|Mar;Lustre|x|||||x"
AUTUMN = "Title|Oct|Nov;Lustre|x|x"


@pytest.mark.parametrize(
    ("text", "answer", "year"),
    [
        (f"Acme Oct 2026 - Mar 2027;{WINTER}", "2026", 2026),
        (f"Acme Oct 2026 - Mar 2027;{AUTUMN}", "2026", 2026),
        (f"Acme 2026/27;{AUTUMN}", "2026", 2026),
        (f"Acme FY27;{WINTER}", "2026", 2026),
        ("Acme FY2027;Title|Oct|Nov|Dec|Jan;Lustre|x|||x", "2026", 2026),
        (f"Acme FY27;{WINTER}", "From 1 Oct 2027", 2027),
        ("Acme FY27;Title|Date;Lustre|1 Oct;Lustre|1 Mar", "2026", 2026),
        (f"{WINTER};Campaign: FY27", "The plan is right as read,2026", 2026),
        (f"Acme Oct 2027 - Mar 2028;{WINTER}", "", 2027),
        (f"Acme FY27/28;{WINTER}", "", 2027),
        (f"Acme 2027;{AUTUMN}", "", 2027),
    ],
)
def test_dates_agree_with_the_stated_years(sample, text, answer, year):
    plan = answered(sample, pasted(text), *filter(None, answer.split(","))).plan
    assert plan.lines[0].bookings[0].day == date(year, 10, 1)


def test_a_sheets_name_states_a_fiscal_year(sample, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "FY27"
    for row in WINTER.split(";"):
        book.active.append(row.split("|"))
    book.save(tmp_path / "plan.xlsx")
    with pytest.raises(mp.InputError, match="2026-01-01"):
        mp.read_plan(tmp_path / "plan.xlsx", sample)


@pytest.mark.parametrize(
    "kind",
    [
        # The sheet > the answers > the plan > its cost
        "Title|Date|Gross|Rabatt|AE 15%|Net;Lustre|1 May|49000|10%|6615|37485"
        " > Discount,Discount > Lustre 1.5 > 37485",
        "Title|Date|Gross|Discount %;Lustre|1 May|4000|600;Marigold|1 May|2000|300;Lustre|1 Jun|400|60"
        " >  > Lustre 1.5; Lustre 1.6; Marigold 1.5 > 5440",
        "Site|Start|End|CPM|Impressions|Media cost|Total cost;Newsflow|1 May|31 May|8|1500000|12000|12150"
        " > Media cost > Newsflow 1.5-31.5=1500000 > 12000",
        "Site|Start|End|Impressions|Cost;Newsflow|20 Apr|20 Apr|1|9000"
        " > The row is insertions > Newsflow 20.4 > 9000",
        "Title|Week|Ads;Flashbulb|16 t/m 19|4 > Weeks 16 to 19 > Flashbulb 19.4 26.4 3.5 10.5",
        "Title|Week|Ads;Flashbulb|du 16 au 19 2027|4 > Weeks 16 to 19 > Flashbulb 19.4 26.4 3.5 10.5",
        "Title|Week|Ads;Flashbulb|16 en 19|2 > Weeks 16 and 19 > Flashbulb 19.4 10.5",
    ],
)
def test_an_answer_gives_the_right_plan(sample, kind):
    check(sample, kind)
