"""Whatever could change a price is understood or asked about. All the prices are made up."""

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font
from pytest import approx

import mediaplanner as mp
from tests.importers.files import asked, assert_remedies_work, write_csv, write_workbook
from tests.importers.test_rate_questions import TITLES, read  # noqa: F401

DIVIDE, AS_IT_IS, OUT = "It is for them all: divide it", "Yes, as it stands", "Leave them out"
THOUSANDS = "All prices are in thousands"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Title,Price\nArgo,960\nAll prices include 20% VAT,", "Prices include 20% tax: remove it"),
        ("Title,Price\nArgo,640\nAdd 25% for colour,", "Add 25% to every price"),
        ("Title,Price\nArgo,640*\n* plus a levy of 25%,", "Add 25% to every price"),
        ("Title,Price\nArgo,800¹\n¹ Northern edition,", "Leave the prices as they are"),
        ("Tarifs en milliers d'euros\nTitre;Prix\nArgo;0,8", THOUSANDS),
        ("Title,Page\n,£000\nArgo,0.8", None),
        ("Title,Page,,All figures in thousands\nArgo,0.8,,", THOUSANDS),
        ("Title,Price (x 1000)\nArgo,0.8", "It is in thousands"),
        ("Title,Package price (4 issues)\nArgo,3200", DIVIDE),
        ("Title,4x\nArgo,3200", DIVIDE),
        ("Title,Rate per column cm\nArgo,800", AS_IT_IS),
        ("Title,Page incl. VAT\nArgo,800", AS_IT_IS),
        ("Title,Unit,Price\nArgo,Page x 4,3200", DIVIDE),
        ("Title,Unit,Price\nArgo,Per week,20\nArgo,Page,800", OUT),
        ("Title,Price,Notes\nArgo,3200,covers 4 issues", DIVIDE),
        ("Title,Price,Hinweis\nArgo,800,\nCove,400,storniert\nBay Life,,", OUT),
        ("Title,Edition,Price\nArgo,North,300\nArgo,National,800", OUT),
        ("Title,Price\nArgo (Scotland),800", "Yes"),
        ("Title,Price,Valid to\nArgo,800,2028-12-31\nCove,400,2025-12-31\nBay Life,,2028-12-31", OUT),
        ("Title,Rate,Special rate\nArgo,1000,800", "The price"),
        ("Title,Rate,Agreed\nArgo,1000,800", "The price"),
        ("Title,Price,Charged\nArgo,800,monthly", "It changes no price"),
        ("Title,Spots,Rate\nArgo,20,16000", "The whole line"),
        ("Title,Rate,Total\nArgo,1000,800", "The price"),
        ("Title,Unit,Price\nArgo,SCC,18\nArgo,Page,800", OUT),
        ("Kaikki hinnat tuhansina euroina\nTitle,Price\nArgo,800", "Leave the prices as they are"),
        ("Size,Argo,Cove\nPage,1000,-\nDiscount,20%,20%", "Take 20% off every price"),
        ("Title,Price,Nachlass\nArgo,1000,20", "A discount"),
        ("Title,Price,Max discount\nArgo,800,20%", "It does not"),
        ("Title,Net,Commission\nArgo,1000,20%", "It comes off"),
        ("Title,Price,Discount\nArgo,1000,0.2\nCove,,10\nBay Life,,15", "It is 20%"),
        ("Title,Price,Discount\nArgo,800,+10%", "No discount"),
        ("Title,Price,Discount\nArgo,800,as above", "No discount"),
        ("Title,Price,Discount\nArgo,800,20%\nPrices are net of discount,,", "Nothing more comes off"),
        ("Title,Price\nArgo,800\nCove,\nAgency commission 15%,\nZorb,400", "Leave the prices as they are"),
        ("Title,Price (£)\nArgo,800\nIreland (in EUR),\nCove,400", "Leave out the rows under it"),
        ("Title,Price\nArgo,800\nHalf pages,\nCove,400", None),
        ("Title,Price\nArgo,800\n,450", "Leave the prices as they are"),
        ("Title,Price\nArgo,0.8\nZorb,900\nPlim,700", "It is 800"),
        ("Title,Price (£000)\nArgo,800k", None),
    ],
)
def test_a_qualified_price_is_asked_about(read, text, answer):  # noqa: F811
    offered = asked(lambda: read(text), "mapping=")
    assert_remedies_work(lambda mapping: read(text, mapping=mapping))
    if answer:
        assert read(text, mapping=offered[answer]).prices == approx({"Argo": 800})


@pytest.mark.parametrize(
    "text",
    [
        "Rate card 2028\nValid from 1 January 2028\nTitle,Full page colour\nArgo,800\nTel 020 7946 0000,",
        "Title,Price per insertion (ex VAT)\nArgo,800\nAll rates are subject to VAT at 20%,",
        "No.,Title,Publisher,Circulation,Copy deadline,Price\n1,Argo,Acme,90000,2028-01-04,800",
        "Title;Price\nArgo;Fr. 800",
        "Title;Price\nArgo;800 zł",
        "Title,Price,Discount\nArgo,800,none",
    ],
)
def test_an_ordinary_card_has_no_question(read, text):  # noqa: F811
    assert read(text).prices == {"Argo": 800}


def test_a_size_and_a_position_are_one_unit(read):  # noqa: F811
    card = read("Title,Size,Position,Price\nArgo,Page,,800\nArgo,Page,Back cover,990").card
    assert card.units("Argo") == ("Page", "Page back cover")


def test_a_cell_in_another_currency_than_its_heading_is_refused(read):  # noqa: F811
    with pytest.raises(mp.InputError, match="both £ and €"):
        read("Title,Price (£)\nArgo,800\nCove,€400")


def workbook(tmp_path, change):
    book = openpyxl.Workbook()
    for row in (["Title", "Price", "Discount"], ["Argo", 1000, 0.2], ["Cove", 500, None]):
        book.active.append(row)
    change(book.active)
    book.save(tmp_path / "r.xlsx")
    return lambda mapping=None: mp.read_rate_card(tmp_path / "r.xlsx", TITLES, mapping=mapping)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda sheet: setattr(sheet["B3"], "font", Font(strike=True)), "B3.*struck out"),
        (lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True), "A3.*hidden"),
        (lambda sheet: setattr(sheet["B3"], "comment", Comment("Two issues", "")), "B3.*Two issues"),
        (lambda sheet: setattr(sheet["B3"], "number_format", '0" CPM"'), "B3.*CPM"),
    ],
)
def test_a_cell_that_the_workbook_sets_apart_is_asked_about(change, said, tmp_path):
    read_it = workbook(tmp_path, change)
    assert read_it(asked(read_it, said)["Leave the row out"]).prices == {"Argo": 800}
    assert_remedies_work(read_it)


def test_a_merged_discount_is_for_all_its_rows_and_a_format_gives_the_currency(tmp_path):
    def change(sheet):
        sheet.merge_cells("C2:C3")
        sheet["B2"].number_format = "[$£-809]#,##0"

    rates = workbook(tmp_path, change)()
    assert (rates.prices, rates.card.currency) == ({"Argo": 800, "Cove": 400}, "£")


@pytest.mark.parametrize("other", [[["Title", "Price"], ["Argo", 900]], [["Less 15% commission"]]])
def test_prices_or_terms_on_another_sheet_are_asked_about(other, tmp_path):
    path = write_workbook(tmp_path / "r.xlsx", A=[["Title", "Price"], ["Argo", 800], ["Cove", 400]], B=other)
    offered = asked(lambda: mp.read_rate_card(path, TITLES), 'The sheet "B"')
    assert mp.read_rate_card(path, TITLES, mapping=offered['Read "A"']).prices["Argo"] == 800


@pytest.mark.parametrize("heading", ["Page x 3 insertions", "Price for 3 issues"])
def test_a_series_that_was_divided_is_divided_in_the_next_file(tmp_path, heading):
    survey = mp.sample_project().survey
    old, new = (write_csv(tmp_path / f"{p}.csv", [["Title", heading], ["Lustre", p]]) for p in (900, 1200))
    divide = asked(lambda: mp.read_rate_card(old, survey), "one insertion")["It is for them all: divide it"]
    earlier = mp.read_rate_card(old, survey, mapping=divide)
    assert earlier.prices["Lustre"] == 300
    assert mp.read_rate_card(new, survey, mapping=earlier).prices["Lustre"] == 400


@pytest.mark.parametrize(
    ("above", "heading", "expected"),
    [([], "Full page (Rs. lakh)", 450_000), ([["単位：万円"]], "Price", 45_000)],
)
def test_prices_in_lakhs_or_ten_thousands_are_not_taken_for_thousands(tmp_path, above, heading, expected):
    survey = mp.sample_project().survey
    path = write_csv(tmp_path / "card.csv", [*above, ["Title", heading], ["Lustre", 4.5], ["Marigold", 3]])
    mapping = None
    if above:
        mapping = asked(lambda: mp.read_rate_card(path, survey), "Row 1")["All prices are in units of 10,000"]
    assert mp.read_rate_card(path, survey, mapping=mapping).prices["Lustre"] == expected


def test_tables_side_by_side_never_mix_their_names_and_prices(tmp_path):
    survey = mp.sample_project().survey
    rows = [["Title", "Page rate", "", "Title", "Page rate"], ["Lustre", 900, "", "Marigold", 500]]
    path = write_csv(tmp_path / "card.csv", rows)
    offered = asked(lambda: mp.read_rate_card(path, survey), "another table beside")
    found = [dict(mp.read_rate_card(path, survey, mapping=answer).prices) for answer in offered.values()]
    assert found == [{"Lustre": 900}, {"Marigold": 500}, {"Lustre": 900, "Marigold": 500}]
