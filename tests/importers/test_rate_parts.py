"""Cards of several sheets or tables, rows within rows, and figures left over. All the prices are made up."""

import re

import openpyxl
import pytest
from openpyxl.styles import Alignment
from pytest import approx

import mediaplanner as mp
from mediaplanner.domain.progress import NO_PROGRESS
from mediaplanner.domain.project import Chosen, Project, with_surveys
from mediaplanner.domain.sheet_mapping import SheetMapping
from mediaplanner.workspace.rate_review import drafted, read_card, with_earlier_answers
from tests.gestures import (
    click_button,
    pick_caption,
    shown_panel,
    type_in_cell,
    visible_text,
    wait_until_idle,
)
from tests.importers.files import assert_remedies_work, remedies
from tests.importers.test_rate_questions import TITLES

ALL, EVERY, UNITS = "All, as one card", "Read every table", "Units of the vehicle above"
BOTH = {"Argo": 800, "Cove": 400}
PLAIN = "Title;Price\nArgo;800\nCove;400"


def written(folder, sheets, name="card"):
    """A workbook from lines of cells between semicolons. A cell that starts with ">" is indented."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, text in ({"Rates": sheets} if isinstance(sheets, str) else sheets).items():
        sheet = book.create_sheet(title)
        for row, line in enumerate(text.split("\n"), 1):
            for column, cell in enumerate(line.split(";"), 1):
                sheet.cell(row, column, cell.lstrip(">") or None).alignment = Alignment(
                    indent=cell.count(">")
                )
    book.save(path := folder / f"{name}.xlsx")
    return path


def settled(path, *labels):
    mapping = None
    for label in labels:
        with pytest.raises(mp.InputError) as raised:
            mp.read_rate_card(path, TITLES, mapping=mapping)
        mapping = remedies(re.split(r"\n(?! )", str(raised.value))[0])[label]
    return mp.read_rate_card(path, TITLES, mapping=mapping)


def net_prices(rates):
    card = rates.card
    return {
        f"{r.vehicle} {r.unit}".strip(): card.net_price(r.vehicle, r.unit, 3) or r.price for r in card.rates
    }


CASES = [
    (
        {"Argo": "Size;Rate\nPage;800", "B": "Cove rate card\nFormat;Price\nDPS;400"},
        [ALL],
        {"Argo Page": 800, "Cove DPS": 400},
    ),
    (
        {"Print": "Title;Page\nArgo;1000\nAgency commission 20%", "Web": "Site;Format;CPM\nCove;Banner;12"},
        [ALL],
        {"Argo Page": 800, "Cove Banner (CPM)": 12},
    ),
    (
        {"A": "Lehti;Hinta\nArgo;800", "B": "Lehti;Hinta\nCove;900"},
        [ALL, "Yes, as it stands"],
        BOTH | {"Cove": 900},
    ),
    ({"A": "Title;Price\nArgo;1000\nCove;500", "Terms": "Less 20% commission"}, [ALL], BOTH),
    (
        {"A": "Title;Price\nArgo;1000\nCove;500", "Ehdot": "3;0.2\n6;0.3"},
        [ALL, "It is a volume discount on every price"],
        BOTH,
    ),
    ({"A": PLAIN, "B": "Title;Circulation\nArgo;90000"}, [ALL, 'Leave out "B"'], BOTH),
    ({"A": PLAIN, "B": "Title;Price\nArgo;900"}, [ALL, 'Leave out "B"'], BOTH),
    (
        {"Mono": "Title;Price\nArgo;800", "Colour": "Title;Price\nArgo;900"},
        [ALL, "Keep both, as two units"],
        {"Argo Mono": 800, "Argo Colour": 900},
    ),
    ({"A": "Title;Price £\nArgo;800", "B": "Title;Price €\nCove;400"}, [ALL, 'Leave out "B"'], {"Argo": 800}),
    (
        "Title;Page\nArgo;800\nStation;Day;30 sec\nCove;Mon;400\n\nSite;CPM\nBay Life;12",
        [EVERY],
        {"Argo Page": 800, "Cove 30 seconds": 400, "Bay Life CPM": 12},
    ),
    (
        "Title;Price\nArgo;1000\nAgency commission 20%\n\nStation;Rate\nCove;400",
        [EVERY, "Take 20% off every price", "Leave the prices as they are"],
        BOTH,
    ),
    ("Commission;20%\nTitle;Price\nArgo;1000\nStation;Rate\nCove;500", [EVERY], BOTH),
    ("Prices in £000\nTitle;Rate;;Title;Rate\nArgo;0.8;;Cove;0.4", [EVERY], BOTH),
    ("Title;Rate\nArgo;800\n>Scotland;90\nZorb;50\nCove;400", [UNITS], BOTH | {"Argo Scotland": 90}),
    (
        "Title;Rate\nArgo;800\nDrive;90\nCove;400\nDrive;70",
        [UNITS],
        BOTH | {"Argo Drive": 90, "Cove Drive": 70},
    ),
    ("Title;Rate\nArgo;900\n3 insertions;800\nCove;400", [UNITS], BOTH),
    (
        "Title;Price\nArgo;800\nHalf pages\nArgo;500",
        ["It is the unit of the rows under it"],
        {"Argo": 800, "Argo Half pages": 500},
    ),
    (
        "Title;Type;Price\nArgo;Half page;800\nCove;Full page;400",
        [],
        {"Argo Half page": 800, "Cove Full page": 400},
    ),
    ("Title;Gross;Net\nArgo;1000;800\nCove;400;", ['Take it as "Net"'], BOTH),
    ("Title;1x;6x\nArgo;800;700\nCove;;400", ['Take it as "1x"'], BOTH),
    (
        "Title;Page;Half page 3x\nArgo;800;500",
        ["Yes, as it stands"],
        {"Argo Page": 800, "Argo Half page": 500},
    ),
    ("Title;Price;Total due\nArgo;900;800\nCove;450;400", ["The price"], BOTH),
    ("Title;Page;Full width page\nArgo;800;900", ["Not used"], {"Argo Page": 800}),
    ("Title;Price;Sconto\nArgo;1000;12.3%", ["A discount"], {"Argo": 877}),
    (
        "Title;Page;Back cover\nArgo;800;+25%",
        ["It prices another unit", "Add it to B2: 1,000.00"],
        {"Argo Page": 800, "Argo Back cover": 1000},
    ),
    ("Remise;0.2\nTitre;Prix\nArgo;1000\nCove;500", ["Take 20% off every price"], BOTH),
    ("Title;Price\nArgo;1000\nCove;500\nReaders offer: 20% off", ["Take 20% off every price"], BOTH),
    (f"{PLAIN}\nSeasonal index: Q4 120", ["Leave the prices as they are"], BOTH),
    (f"{PLAIN}\nFrom 15 March 2028\nCall +44 20 7946 0000\nCirculation 120,000", [], BOTH),
    ({"Rates £000": "Title;Price\nArgo;0.8\nCove;0.4"}, ["All prices are in thousands"], BOTH),
    ({"Cover": "All rates are CPM", "Web": "Site;Rate\nArgo;12"}, [ALL], {"Argo CPM": 12}),
    ("Site;CPM;Min. impressions\nArgo;12;50000", ['The card sells by "CPM"'], {"Argo CPM": 12}),
    ("Title;Page kkr\nArgo;0.8", ["It is in thousands"], {"Argo Page": 800}),
    ("Title;Price\nArgo;800\nPolska (zł)\nCove;400", ["Leave out the rows under it"], {"Argo": 800}),
    ("Size;Argo;Cove\nPage;800;\nCirculation;9000;8000", ["Leave them out"], {"Argo Page": 800}),
    ("Title;% women;Price\nArgo;81.3%;800\nCove;7.2%;400", [], BOTH),
    ("Rates in $ (M)\nTitle;Price\nArgo;0.8\nCove;0.4", ["All prices are in thousands"], BOTH),
    ("Title;Page (M)\nArgo;0.8", ["It is in thousands"], {"Argo Page": 800}),
]


@pytest.mark.parametrize(("sheets", "labels", "expected"), CASES)
def test_each_card_has_an_answer_that_fits(tmp_path, sheets, labels, expected):
    path = written(tmp_path, sheets)
    assert net_prices(settled(path, *labels)) == approx(expected)
    assert_remedies_work(lambda mapping: mp.read_rate_card(path, TITLES, mapping=mapping))


@pytest.mark.parametrize(
    ("heading", "label", "currency", "unit"),
    [
        ("Page (万円)", None, "¥", "Page"),
        ("Page, тыс. руб.", "It is in thousands", "₽", "Page"),
        ("Page (tkr)", "It is in thousands", "kr", "Page"),
        ("Price (원)", "Yes, as it stands", "₩", ""),
    ],
)
def test_a_countrys_own_word_gives_the_currency(tmp_path, heading, label, currency, unit):
    card = settled(written(tmp_path, f"Title;{heading}\nArgo;80"), *filter(None, [label])).card
    assert (card.currency, card.rates[0].unit) == (currency, unit)


@pytest.mark.parametrize(
    ("card", "labels"),
    [
        (
            lambda p: {"A": f"Title;Price\nArgo;{p}", "B": "Title;Price;Nachlass\nCove;500;20%"},
            [ALL, "A discount"],
        ),
        (lambda p: f"Title;Price\nArgo;{p}\nStation;Rate;Nachlass\nCove;500;20%", [EVERY, "A discount"]),
        (lambda p: f"Title;Rate;;Title;Rate\nArgo;{p};;Cove;400", [EVERY]),
    ],
)
def test_each_parts_answers_hold_for_the_next_file(tmp_path, card, labels):
    earlier = settled(written(tmp_path, card(700), "old"), *labels)
    for _ in range(2):
        earlier = mp.read_rate_card(written(tmp_path, card(800)), TITLES, mapping=earlier)
        assert earlier.prices == BOTH


def test_a_part_that_the_file_lacks_is_named(tmp_path):
    path = written(tmp_path, {"Print": PLAIN, "Radio": "Station;Rate\nBay Life;90"})
    with pytest.raises(mp.InputError, match='Did you mean "Radio"'):
        mp.read_rate_card(path, TITLES, mapping={"sheet": "(all)", "parts": {"Radi": {"header_row": 1}}})


def test_the_window_changes_only_the_sheet_that_it_shows(window, tmp_path):
    window.context.open(with_surveys(Project(chosen=Chosen(TITLES.name)), (TITLES,)))
    panel = shown_panel(window, "rates")
    panel.import_file(
        written(tmp_path, {"A": "Title;Price\nArgo;700", "B": "Title;Price;Nachlass\nCove;500;20%"})
    )
    for caption in (ALL, "A discount"):
        wait_until_idle(window.context)
        assert caption == ALL or 'In "B"' in visible_text(panel)
        click_button(panel, caption)
    wait_until_idle(window.context)
    pick_caption(panel.preview.part, "A")
    type_in_cell(panel.preview.sheet, 2, 3, "800")
    wait_until_idle(window.context)
    click_button(panel, "Use these rates")
    assert {name: window.context.project.rate_card.net_price(name) for name in BOTH} == BOTH


def test_the_window_knows_the_suppliers_next_workbook(tmp_path):
    sheets = {"A": "Title;Price\nArgo;800", "B": "Title;Price;Nachlass\nCove;500;20%"}
    card = settled(path := written(tmp_path, sheets), ALL, "A discount").card
    project = with_surveys(Project(chosen=Chosen(TITLES.name), rate_cards=(card,)), (TITLES,))
    pending = with_earlier_answers(read_card(path, SheetMapping(), NO_PROGRESS), project, NO_PROGRESS)
    draft, _ = drafted(project, pending)
    assert (draft.reading.ambiguities, draft.card.rates) == ((), card.rates)
