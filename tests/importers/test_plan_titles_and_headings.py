"""Currencies in titles, gross costs that are not kept, and headings whose meaning the planner gives."""

import pytest

from tests.importers.test_plan_accounting import LIST, answered, check, pasted

AS_READ, THOUSANDS, EUROS = "The plan is right as read", "Money is in thousands", "Take the amounts as €"
SITE = "Site|Start|End|Impressions|Cost;Newsflow|1 May|31 May|2000000|12"
MAY = "Newsflow 1.5-31.5=2000000"


@pytest.mark.parametrize(
    "kind",
    [
        # The sheet > the answers > the plan > its cost
        f"Net $ (000);{SITE} > {THOUSANDS},{EUROS} > {MAY} > 12000",
        f"FY27/28 laydown;Net $'000;{SITE} > {THOUSANDS},{EUROS} > {MAY} > 12000",
        f"Option 2;Net €'000;{SITE} > {THOUSANDS},{AS_READ} > {MAY} > 12000",
        f"{LIST};All costs in USD > {AS_READ},{EUROS} > Lustre 1.5",
        f"{LIST};Budget in €, costs in £ > {AS_READ},{EUROS} > Lustre 1.5",
        f"Title|Date|Cost|Valuta;Lustre|1 May|40000|USD > Not used,{EUROS} > Lustre 1.5",
        "Title|Date|Cost|Local $;Lustre|1 May|40000|$44000 > Not used > Lustre 1.5",
    ],
)
def test_another_currency_is_asked_about_whatever_else_is_answered(sample, kind):
    check(sample, kind)


@pytest.mark.parametrize(
    ("columns", "is_noted"),
    [
        ("Gross|Net;Lustre|1 May|50000|40000", True),
        ("List price|Net;Lustre|1 May|50000|40000", True),
        ("Gross|Discount;Lustre|1 May|50000|20%", True),
        ("Gross;Lustre|1 May|40000", False),
        ("Gross|Net|Status;Lustre|1 May|50000|40000|Booked", False),
    ],
)
def test_a_gross_that_is_not_kept_is_noted(sample, columns, is_noted):
    notes = answered(sample, pasted(f"Title|Date|{columns}")).notes
    assert ("Gross or list price not kept, as only a booked row holds one: Lustre." in notes) == is_noted


DAILY = "Station|Start|End|Days|Spots/Day;Talkback AM|3 May|5 May"


@pytest.mark.parametrize(
    "kind",
    [
        "Site|Start|Period|Impressions;Newsflow|3 May|2 weeks|90000 > How long the row runs,In all"
        " > Newsflow 3.5-16.5=90000",
        f"Site|Start|End|Impressions (Mn);Newsflow|1 May|31 May|2 > Impressions in millions > {MAY}",
        f"Site|Start|End|Kontakte;Newsflow|1 May|31 May|2 > Impressions,Millions > {MAY}",
        f"{DAILY}|2|3 > Days on air > Talkback AM 3.5x2 4.5x2 5.5x2",
        f"{DAILY}|5|3 > Days on air,Go by the dates > Talkback AM 3.5x3 4.5x3 5.5x3",
        "Site|Start|Tage|Impressions;Newsflow|3 May|10|90000 > Days on air > Newsflow 3.5-12.5=90000",
    ],
)
def test_a_column_is_given_its_meaning_from_the_question(sample, kind):
    check(sample, kind)


@pytest.mark.parametrize(
    "kind",
    [
        "Title|vko 18|vko 19|vko 20;Flashbulb|1||1 > Week numbers > Flashbulb 3.5 17.5",
        "Title|Koko|vko 18|vko 19;Flashbulb|1/2|1|;Her Week|1/1||1 > Week numbers,Unit"
        " > Flashbulb 3.5; Her Week 10.5",
        "Ads May 2027;Station|1|2|3;Talkback AM|1||1 > Days from 1 May 2027 > Talkback AM 1.5 3.5",
        "Ads May 2027;Station|30|31|1;Talkback AM|1||1 > Days from 30 May 2027 > Talkback AM 30.5 1.6",
        "Media|Format|May|||Net cost;W/C||3|10|17|;Flashbulb|Page|1||1|900 >  > Flashbulb 3.5 17.5 > 900",
    ],
)
def test_numbered_and_stacked_headings_give_dates(sample, kind):
    check(sample, kind)
