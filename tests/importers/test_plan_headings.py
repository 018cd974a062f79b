"""What the planner says of a heading holds for its own rows, and no others."""

import pytest

import mediaplanner as mp
from tests.importers.test_plan_accounting import answered, check, pasted

HEAD = "Title|Date|Cost"
ONE, TWO = f"{HEAD};Lustre|1 May|40000", f"{HEAD};Marigold|1 May|20000"


@pytest.mark.parametrize(
    ("text", "answers", "booked"),
    [
        (f"Booked;{ONE};;On option;{TWO}", ['"Booked" is booked', "All of them count"], {"Lustre"}),
        (f"On option;{ONE};;Firm;{TWO}", ['"Firm" is booked', "All of them count"], {"Marigold"}),
        (f"{ONE};;Confirmed;;{TWO}", ["All of them count"], {"Marigold"}),
        (f"CONFIRMED;{ONE};;ON OPTION;{TWO}", ["All of them count"], {"Lustre"}),
        (f"CONFIRMED;{ONE};;ON OPTION;{TWO}", ['Only "CONFIRMED"'], {"Lustre"}),
        (f"{HEAD};Firm;Lustre|1 May|40000;;{TWO}", ['"Firm" is booked'], {"Lustre"}),
        (f"Confirmed;{ONE};;Magazines;{TWO}", ['"Confirmed" is booked'], {"Lustre", "Marigold"}),
        (f"{ONE};;{TWO};All is confirmed", ["Every row is booked"], {"Lustre", "Marigold"}),
    ],
)
def test_a_status_holds_for_the_rows_under_its_heading(sample, text, answers, booked):
    orders = mp.bookings(sample, answered(sample, pasted(text), *answers).plan)
    assert set(orders.vehicle[orders.status == "booked"]) == booked


@pytest.mark.parametrize(
    "kind",
    [
        # The sheet > the answers > the plan > its cost
        f"{ONE};;Monthlies (€000);{HEAD};Marigold|1 May|20 > Money is in thousands"
        " > Lustre 1.5; Marigold 1.5 > 60000",
        f"{HEAD};Lustre|1 May|40;In €000;;{HEAD};Marigold|1 May|20 > Money is in thousands"
        " > Lustre 1.5; Marigold 1.5 > 60000",
        "Site|Date|Impressions;Newsflow|3 May|90000;;Station|Start|End|GRPs;Talkback AM|3 May|16 May|50"
        " > Such rows run for a week > Newsflow 3.5-9.5=90000; Talkback AM 3.5-16.5=50",
    ],
)
def test_a_scale_or_a_week_stays_out_of_other_tables(sample, kind):
    check(sample, kind)
