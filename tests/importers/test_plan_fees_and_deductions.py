"""Prices for other counts, fees checked against their rows, and discounts and taxes in rows of their own."""

import pytest

from tests.importers.test_plan_accounting import check

OFF, TAX = "Discount on the lines above", "Tax to take out of the rows above"
ONE, TWO = "Title|Date|Cost;Lustre|1 May|600", "Title|Date|Cost;Lustre|1 May|600;Marigold|1 May|1200"
BOTH, MADE = "Lustre 1.5; Marigold 1.5", "Lustre 1.5; Production 1.5-1.5="
POSTERS, POSTED = "Capital posters|3 May|2|4000000|200|25", "Capital posters 3.5-16.5=4000000"
SITE, RUN = "Newsflow|3 May|2|100000|10", "Newsflow 3.5-16.5=100000"
OOH, WEB = "Site|Start|Weeks|Total impacts|Panels|Rate", "Site|Start|Weeks|Total impressions|Rate"
COUNTED = "Title|Date|Qty|Rate|Cost;Lustre|1 May|1|600|600"
SHARED = "Title|Date|Gross|Discount;Lustre|1 May|1000|20%;Agency fee||10%|50%"
GONE = "Title|Date|Cost|Status|Notes;Lustre|1 May|600||;Marigold|1 May|800"


@pytest.mark.parametrize(
    "kind",
    [
        # The sheet > the answers > the plan > its cost
        f"{OOH};{POSTERS} > Price x Panels > {POSTED} > 5000",
        f"{OOH};{POSTERS} > Price x Panels x Weeks > {POSTED} > 10000",
        f"{OOH};{POSTERS} > It is right as read > {POSTED} > 100000",
        f"{OOH};{POSTERS.replace('|200|', '|1|')} > Price x Panels > {POSTED} > 25",
        f"{OOH}|Cost;{POSTERS}|5000 >  > {POSTED} > 5000",
        f"{OOH.replace('Rate', 'CPM')};{POSTERS} >  > {POSTED} > 100000",
        f"{WEB}|Clicks|Buy type;{SITE}|50|CPC > Price x Clicks > {RUN} > 500",
        f"{WEB};{SITE};Data fee|3 May|2||50 > Price x Weeks > {RUN}; Data fee 3.5-16.5=100 > 1100",
        f"{WEB};Newsflow|3 May|2|100000|10;Data fee|||100000|0.5 >  > {RUN}; Data fee 3.5-16.5=50 > 1050",
        f"{WEB};{SITE};Data fee|||100000|300 > It is a flat fee, in this row only"
        f" > {RUN}; Data fee 3.5-16.5=300 > 1300",
        'Title|Month|Start;Flashbulb|June|3 May > Go by "Start" > Flashbulb 3.5',
        "Title|Month|Start;Flashbulb|June|31 May >  > Flashbulb 31.5",
        'Title|Month|Start|End|Total ads;Flashbulb|June|3 May|30 May|1 > Go by "Start" > Flashbulb 3.5',
        "Title|Period|Start;Flashbulb|Apr - Jun|17 May >  > Flashbulb 17.5",
        "Title|Week commencing|Air date;Talkback AM|2 May|5 May > One insertion > Talkback AM 5.5",
        "Line|Site|Dates|Impressions|Rate;1|Newsflow|1-9 May|90000|10;2|Glow Daily|1-9 May|90000|10"
        " >  > Newsflow 1.5-9.5=90000; Glow Daily 1.5-9.5=90000 > 1800",
        f"Title|Date|Cost|Production;Lustre|1 May|600|100;Discount||10%| > {OFF} > {MADE}100 > 640",
        f"Spend;Site|May|Jun;Newsflow|11000|;Discount|10%|;Total|9900| > {OFF}"
        " > Newsflow 1.5-31.5=1000000 > 9900",
        f"Spend;Site|May|Jun;Newsflow|1100|1100;Discount|10%| > {OFF},Leave the row out"
        " > Newsflow 1.5-31.5=100000 1.6-30.6=100000 > 2200",
        "Title|Month|On sale;Lustre|June|1 May >  > Lustre 1.5",
        "Title|Date|Gross|Net;Lustre|1 May|600|700 > Go by the net > Lustre 1.5 > 700",
        'Title|Date|Gross|Net;Lustre|1 May|600|700 > "Gross" is what is paid > Lustre 1.5 > 600',
        f"{COUNTED};Production||3|40|120 >  > {MADE}120",
        f"{COUNTED};Production|||40|120 >  > {MADE}120",
        f"{COUNTED};Production||3|40|100 > Go by the cost > {MADE}100",
        f"{COUNTED};Production||3|40|100 > Go by this price > {MADE}120",
        f"{SHARED} > Before > Lustre 1.5; Agency fee > 840",
        f"{SHARED} > After > Lustre 1.5; Agency fee > 880",
        "Title|May|Jun;Lustre|1|;Production|900|tbc > Nothing is paid > Lustre 1.5; Production 1.5-31.5=900",
        "Title|Cost|May|Jun;Lustre|600|1|;Production|90|x|tbc > Nothing is paid"
        " > Lustre 1.5; Production 1.5-31.5=90",
        "Title|Cost|May|Jun;Lustre|600|1|;Production|90|Shoot| >  > Lustre 1.5; Production 1.5-31.5=90",
        f"{ONE};Production fee||10% > Of all the plan's media > Lustre 1.5; Production fee > 660",
        f"{ONE};Production||100;Agency fee||10% >  > {MADE}100; Agency fee > 760",
        f"{ONE};Production||100;Production fee||10% > Of the other costs above it"
        f" > {MADE}100; Production fee 1.5-1.5=10",
        f"{ONE};Production||100;VAT||20% > Keep it as a cost,Of everything above it"
        f" > {MADE}100; VAT 1.5-1.5=140",
        f"{TWO};Subtotal||1800;Less 10%||-180;Total||1620 > {OFF} > {BOTH} > 1620",
        f"{TWO};Rabatt||10%;Skonto||-2% > {OFF},{OFF} > {BOTH} > 1587.6",
        f"{TWO};Less 10% discount|| > {OFF} > {BOTH} > 1620",
        f"{TWO};Less 10%||120 > {OFF} > {BOTH} > 1680",
        f"{TWO};Less 10%||150 > {OFF},Go by the amount > {BOTH} > 1650",
        f"{TWO};Less 10%||150 > {OFF},Go by the percentage > {BOTH} > 1620",
        f"{TWO};Less 10%||180;Total||1700 > {OFF},Leave the row out > {BOTH} > 1620",
        f"{ONE};Less||10%;Marigold|1 May|1200;Rebate||50% > {OFF},{OFF} > {BOTH} > 1140",
        f"{ONE};Production||100;Discount||10% > {OFF} > {MADE}100 > 640",
        f"{ONE};Production||120;Total||720;of which VAT 20%||120 > {TAX} > {MADE}100 > 600",
        f"Title|Date|Cost;Lustre|1 May|;Discount||10% > {OFF},Leave the row out > Lustre 1.5 > 44000",
        f"{GONE}|Cancelled - 50% fee|;Total||1000|| > Cancelled for a fee of 50%"
        " > Lustre 1.5; Marigold > 1000",
        f"{GONE}|Cancelled|25% due > The plan is right as read,25% is paid > Lustre 1.5; Marigold > 800",
    ],
)
def test_kinds(sample, kind):
    check(sample, kind)
