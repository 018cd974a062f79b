"""Every cell of a line is read or asked about, and bursts, breaks, weeks and shares have an answer."""

import openpyxl
import pytest

from mediaplanner.domain.cost import cost_plan
from mediaplanner.domain.sheet_mapping import SheetMapping
from mediaplanner.workspace.plan_review import import_plan, reviewed
from tests.importers.test_plan_accounting import LIST, answered, check, pasted
from tests.importers.test_plan_questions import bought

RADIO, AS_READ = "Talkback AM|3 May|23 May", "The plan is right as read"
BURSTS, BROKEN = "Talkback AM 3.5-9.5=50 24.5-30.5=50", "Talkback AM 3.5-9.5=50 17.5-23.5=50"
TWO = "Talkback AM|3 May|9 May|60|24 May|30 May|40"
WEEKS, PHASED = "Talkback AM 3.5-23.5=90", "Newsflow 1.5-31.5=600000 1.6-30.6=400000"


@pytest.mark.parametrize(
    "kind",
    [
        # The sheet > the answers > the plan > its cost
        "Title|Date|Cost|Extra;Lustre|1 May|400|;|1 Jun|400|40 > Other cost"
        " > Lustre 1.5 1.6; Extra 1.6-1.6=40 > 840",
        "Title|Date|Cost|Extra;Lustre|1 May|400|;Total||400|30 > Not used > Lustre 1.5",
        "Station||3 May|Cost|10 May;Talkback AM|GRPs|50||50;|Spots|20|90000|20 > It is"
        " > Talkback AM 3.5-16.5=100 > 90000",
        f"Title|Insertions|May|Jun;Lustre|2 + 1 free|1|1 > {AS_READ} > Lustre 1.5 1.6",
        "Title|Date|CPM|Cost;Lustre|1 May|held back|400;Marigold|1 May|n/a|300"
        ' > Leave out rows with "held back" > Marigold 1.5',
        f"Title|Date|Net|Discount;Lustre|1 May|400|see note > {AS_READ} > Lustre 1.5 > 400",
        f"Title|Date|Frequency;Flashbulb|3 May|4x > {AS_READ} > Flashbulb 3.5",
        "Title|Date|Frequency|Ref;Flashbulb|3 May|Weekly|PO-12-X >  > Flashbulb 3.5",
        f"Title|Date|Ref;Flashbulb|3 May|DO NOT RUN > {AS_READ} > Flashbulb 3.5",
        f"Title|Date|Position;Flashbulb|3 May|Cover, and 17 May > {AS_READ} > Flashbulb 3.5",
        "Title|Date|Campaign;Flashbulb|3 May|May 2027 launch FY27 Q2 >  > Flashbulb 3.5",
        "Title|Date|Campaign|Frequency;Lustre|1 May|Acme 1 May launch|12x per year >  > Lustre 1.5",
        f"Station|Start|End|Revised start|GRPs;{RADIO}|1 May|90 > Not used > {WEEKS}",
        "Title|Created|May|Jun;Lustre|4 Jan|1| >  > Lustre 1.5",
        "Site|End|May|Jun|Impressions;Newsflow|15 Jun|x|x|92000 >  > Newsflow 1.5-15.6=92000",
        "Title|End|May|Jun;Lustre|31 May|1|1 > Go by the columns > Lustre 1.5 1.6",
        "Station|Dates|End|GRPs;Talkback AM|3-9 May|30 May|50 > Leave it out > Talkback AM 3.5-9.5=50",
        "Station|Dates|End|GRPs;Talkback AM|3-9 May|9 May|50 >  > Talkback AM 3.5-9.5=50",
        "Title|3 May|10 May;Flashbulb|→|1 > Nothing is bought > Flashbulb 10.5",
        "Station|GRPs|3 May|10 May|17 May;Talkback AM|50|50|0|→ >  > Talkback AM 3.5-9.5=50",
        "Title|Production|May|Jun;Lustre|70|| > It is paid > Lustre; Production 1.5-31.5=70 > 70",
        "Title|Date|Status|Production;Lustre|1 May|Cancelled|70 > Nothing is paid > Lustre > 0",
        "Title|Date|Status|Gross;Lustre|1 May|Cancelled for a fee|400 >  > Lustre > 400",
        "Title|May|Jun|Cost;Lustre|1||400;Production|30|40|50 > Go by the dates"
        " > Lustre 1.5; Production 1.5-31.5=30 1.6-30.6=40 > 470",
        "Title|Date|Gross|Discount|Net;Lustre|1 May|900|10%|900 > Go by the discount > Lustre 1.5 > 810",
        # Bursts and breaks
        "Station|Start 1|End 1|Start 2|End 2|GRPs;Talkback AM|3 May|9 May|24 May|30 May|100"
        f" > The date, or the start,End date,Another burst,Another burst,In all > {BURSTS}",
        "Station|Start|End|Start|End|GRPs per week;Talkback AM|3 May|9 May|24 May|30 May|50"
        f' > "Start (column D)" is another burst,"End (column E)" is another burst > {BURSTS}',
        f"Station|Start|End|Then|Weekly GRPs;Talkback AM|3 May|9 May|24-30 May|50 > Another burst > {BURSTS}",
        "Title|Date|2nd|3rd;Flashbulb|3 May|17 May|31 May;Her Week|3 May||10 May"
        " > Another burst,Another burst > Flashbulb 3.5 17.5 31.5; Her Week 3.5 10.5",
        *(
            f"Station|Start|End|Hiatus|Weekly GRPs;{RADIO}|{off}|50 > Dates off > {BROKEN}"
            for off in ("10-16 May", "w/c 10 May", "W19")
        ),
        f"Station|Start|End|Weeks|Off|On|Weekly GRPs;{RADIO}|2|10 May|16 May|50"
        f" > Dates off,Dates off > {BROKEN}",
        f"Station|Start|End|Hiatus|GRPs;{RADIO}|1-9 Jun|90 > Dates off,Leave them out > {WEEKS}",
        "Station|Start|End|Off|Off 2|Weekly GRPs;Talkback AM|3 May|30 May|w/c 3 May|w/c 17 May|50"
        " > Dates off,Dates off > Talkback AM 10.5-16.5=50 24.5-30.5=50",
        f"Station|Start|End|GRPs|Next|Till|Weight|Total cost;{TWO}|90000"
        ";Sunrise Hits FM|3 May|9 May|10||||9000"
        " > Another burst,Another burst,Another burst"
        " > Talkback AM 3.5-9.5=60 24.5-30.5=40; Sunrise Hits FM 3.5-9.5=10 > 99000",
        "Title|Date|Total cost|Next|Then;Flashbulb|3 May|300|17 May|300;Total||300||300"
        " > Another burst,Another burst > Flashbulb 3.5 17.5 > 600",
        "Station|Dates|Off|Till|Weekly GRPs;Talkback AM|3-23 May|10 May|16 May|50"
        f" > Dates off,Dates off > {BROKEN}",
        "Station|Start|End|GRPs|Next|Till|TRPs;Talkback AM||||24 May|30 May|40;Sunrise Hits FM|3 May|9 May|10"
        ' > "TRPs" is another burst,Another burst,Another burst'
        " > Talkback AM 24.5-30.5=40; Sunrise Hits FM 3.5-9.5=10",
        # Week numbers
        f"Station|Start week|End week|GRPs;Talkback AM|18|20|90 >  > {WEEKS}",
        'Sender|Von KW|Bis KW|GRP;Talkback AM|18|20|40 > Weeks are under "Von KW" and "Bis KW"'
        " > Talkback AM 3.5-23.5=40",
        f'Station|Start|End|GRPs;Talkback AM|18|20|90 > Weeks are under "Start" and "End" > {WEEKS}',
        f"Station|Week|To|GRPs;Talkback AM|18|20|90 > Week numbers > {WEEKS}",
        "Station|Start week|End week|Weekly GRPs;Talkback AM|50|2|10 >  > Talkback AM 13.12-16.1=50",
        "Station|Start week|End week|GRPs;Talkback AM|1|2|90 > From 4 Jan 2027 > Talkback AM 4.1-17.1=90",
        "Plan;|||Wochenwerte;Sender|Start|End|GRP;Talkback AM|3 May|16 May|30"
        " > Quantities are for each week > Talkback AM 3.5-16.5=60",
        # Percentages
        f"{LIST};Agency fee||10%;Marigold|1 May|20000 > Of the lines above it"
        " > Lustre 1.5; Agency fee 1.5-1.5=4000; Marigold 1.5 > 64000",
        "Station|Qty|3 May|10 May;Talkback AM|200|60%|40% >  > Talkback AM 3.5-9.5=120 10.5-16.5=80",
        f"{LIST};Agency fee||10%;Total||44000 >  > Lustre 1.5; Agency fee > 44000",
        f"{LIST};Handling||10% > Keep it as a cost > Lustre 1.5; Handling > 44000",
        f"{LIST};Agency fee||10%;Total||45000 > Leave the row out > Lustre 1.5; Agency fee > 44000",
        "Title|Date|Status|Cost;Lustre|1 May||400;Agency fee||Cancelled|10%"
        " >  > Lustre 1.5; Agency fee > 400",
        "Title|Date|Rate|Gross;Lustre|1 May|400|400;Agency fee||10%|30 > Go by the share"
        " > Lustre 1.5; Agency fee > 440",
        f"Site|Budget|May|Jun;Newsflow|11000|60%|40%;Total|11000|6600|4400 >  > {PHASED} > 11000",
        f"Site|Impressions|Cost|May|Jun;Newsflow|1000000|900|60%|40% >  > {PHASED} > 900",
        f"Site|Impressions|May|Jun;Newsflow|1000000|60|40 > Shares of its total > {PHASED}",
        f"Site|Impressions|May|Jun;Newsflow|1000000|30%|20% > Shares of its total > {PHASED}",
        "Site|May|Jun;Newsflow|60%|40%;Lustre|1| > Leave the row out > Lustre 1.5",
        # Several vehicles in a name
        "Title|Date|Cost;Lustre / Marigold|1 May|600 > They share the row > Lustre 1.5; Marigold 1.5 > 600",
        "Title|Date|Cost|Production;Lustre + Marigold|1 May|600|50 > The row is for each of them"
        " > Lustre 1.5; Marigold 1.5; Production 1.5-1.5=50 > 1250",
        "Site|Dates|Impressions|CPM;Newsflow & Glow Daily|1-9 May|90000|10 > They share the row"
        " > Newsflow 1.5-9.5=45000; Glow Daily 1.5-9.5=45000 > 900",
    ],
)
def test_kinds(sample, kind):
    check(sample, kind)


def test_each_vehicle_of_a_name_is_shown(sample):
    draft = answered(sample, pasted("Title|Date;Lustre / Marigold|1 May"), "They share the row")
    assert [match.vehicle for match in draft.matches] == ["Lustre", "Marigold"]


def test_a_workbooks_percentages_are_read_as_it_shows_them(sample, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Site", "Cost", "May", "Jun"], ["Newsflow", 11000, 0.6, 0.4], ["Agency fee", 0.1]):
        book.active.append(row)
    for name in ("C2", "D2", "B3"):
        book.active[name].number_format = "0%"
    book.save(path := tmp_path / "plan.xlsx")
    plan = answered(sample, path).plan
    assert (bought(plan), cost_plan(plan, sample.rate_card).total) == (f"{PHASED}; Agency fee", 12100)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (
            "Sender|Von|Bis|Weekly GRPs;Talkback AM|18|18|50;Talkback AM|20|20|50",
            'Weeks are under "Von" and "Bis"',
        ),
        ("Station|Start week|End week|Hiatus|Weekly GRPs;Talkback AM|18|20|10-16 May|50", "Dates off"),
    ],
)
def test_weeks_and_breaks_are_kept_for_the_next_file(sample, text, label):
    project = import_plan(sample, answered(sample, pasted(text), label))
    assert bought(answered(project, pasted(text).replace("50", "70")).plan) == BROKEN.replace("50", "70")


@pytest.mark.parametrize(
    "text",
    [
        "Title|Unit|Date|Ads|Rate|Gross|Discount|Net|Production;Lustre|Page|1 May|1|440|440|10%|396|50",
        "Site|Start|End|Weeks|Total impressions|CPM|Cost|Status;Newsflow|3 May|16 May|2|90000|10|900|Booked",
        "Station|Start|End|GRPs|CPP|Cost|3 May|10 May;Talkback AM|4 May|15 May|90|900|81000|50|40",
    ],
)
@pytest.mark.parametrize("written", ["7777", "not agreed", "28 Jun"])
def test_any_cell_of_a_line_changes_the_plan_or_is_asked_about(sample, text, written):
    header, line = pasted(text).split("\n")
    plan, cells = answered(sample, pasted(text)).plan, line.split("\t")
    for at in range(len(cells)):
        changed = "\t".join([*cells[:at], written, *cells[at + 1 :]])
        draft = reviewed(sample, f"{header}\n{changed}", SheetMapping()).draft
        assert draft.reading.ambiguities or draft.plan != plan, changed
