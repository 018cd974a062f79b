"""What a plan's file leaves in no doubt is not asked about, and its near misses are."""

import pytest

from mediaplanner.domain.sheet_mapping import SheetMapping
from mediaplanner.workspace.plan_review import reviewed
from tests.importers.test_plan_accounting import LIST, check, pasted

WEEKS, PAIR = "3 May|10 May|17 May", "Flashbulb 3.5 17.5; Her Week 10.5"


@pytest.mark.parametrize(
    "kind",
    [
        # The sheet > the answers > the plan > its cost
        f"Station|{WEEKS}|Total GRPs;Talkback AM|40|→|→|120 >  > Talkback AM 3.5-23.5=120",
        f"Station|{WEEKS}|Total GRPs;Talkback AM|40|→|→|40 >  > Talkback AM 3.5-23.5=40",
        f"Title|{WEEKS}|Anzahl;Flashbulb|x||x|2;Her Week||x||1 >  > {PAIR}",
        f"Title|{WEEKS}|Anzahl;Flashbulb|x||x|2;Her Week||x||2 > Not used > {PAIR}",
        f"Title|{WEEKS}|Bonus;Flashbulb|x||x|2;Her Week||x||1 > Not used > {PAIR}",
        "Station|Start|End|GRP's;Talkback AM|3 May|9 May|40 >  > Talkback AM 3.5-9.5=40",
        f"Acme;Order no: 44871;{LIST} >  > Lustre 1.5",
        f"Acme;PO number:|PO-2027-118;{LIST} >  > Lustre 1.5",
        f"Acme;Credit: 44871;{LIST} > The plan is right as read > Lustre 1.5",
        "Station|Date|Length|Cost;Talkback AM|3 May|30s|450;Talkback AM|4 May|20s|300"
        " > One in every such row > Talkback AM 3.5; Talkback AM 4.5 > 750",
    ],
)
def test_kinds(sample, kind):
    check(sample, kind)


def test_a_missing_quantity_waits_for_the_column_that_may_hold_it(sample):
    text = "Site|Start|End|Impresiones|CPM;Newsflow|1 May|31 May|900000|9;Glow Daily|1 May|31 May|800000|9"
    (question,) = reviewed(sample, pasted(text), SheetMapping()).draft.reading.ambiguities
    assert '"Impresiones"' in question.message
