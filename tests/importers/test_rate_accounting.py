"""Parts of a card that look harmless and may not be. All the prices are made up."""

import pytest

from tests.importers.files import asked
from tests.importers.test_rate_leftovers import workbook
from tests.importers.test_rate_questions import read  # noqa: F401
from tests.importers.test_rate_sizes import answered

BOTH = [("Argo", "", 800), ("Cove", "", 400)]


@pytest.mark.parametrize(
    ("text", "cell", "answer", "rates"),
    [
        ("Title;Price;Index\nArgo;640;125\nCove;500;80", "C2", "Index of the price", BOTH),
        ("Title;Price;Rate index\nArgo;640;125\nCove;500;80", "C2", "Index of the price", BOTH),
        ("Title;Price;Reach;Index\nArgo;640;9;1,25\nCove;500;7;0,8", "D2", "Multiplies the price", BOTH),
        (
            "Title;Price\nArgo;800\nCove;idem",
            "B3",
            "The same as the price above",
            [BOTH[0], ("Cove", "", 800)],
        ),
        ("Title;Medida;Price\nArgo;Página;800", "B2", "It names the unit", [("Argo", "Página", 800)]),
        ("Title;Формат;Price\nArgo;1/1 полоса;800", "B2", "It names the unit", [("Argo", "1/1 полоса", 800)]),
        ("Title;단가(천원)\nArgo;800", "B2", "It is in thousands", [("Argo", "", 800_000)]),
        (
            "Title;Format;Rate\nArgo;MPU;8",
            "B2",
            "It is a cost per thousand (CPM)",
            [("Argo", "MPU (CPM)", 8)],
        ),
        ("Sizes in Ft\nTitle;Price\nArgo;800\nCove;400", "Row 1", "Leave the prices as they are", BOTH),
        (
            "Title;Size;Price\nVäri;;\nArgo;Page;800\nMustavalko;;\nArgo;Half;400",
            "Row 2",
            "All 2 such headings are units",
            [("Argo", "Väri page", 800), ("Argo", "Mustavalko half", 400)],
        ),
    ],
)
def test_it_is_asked_about_and_the_answer_is_applied(read, text, cell, answer, rates):  # noqa: F811
    given = answered(read, text, cell, answer)
    assert [(rate.vehicle, rate.unit, rate.price) for rate in given] == rates


@pytest.mark.parametrize(
    "text",
    [
        "Title;Price;Readers;Index\nArgo;800;90000;125\nCove;400;70000;80",
        "Title;Price;Affinity index\nArgo;800;125\nCove;400;80",
        "Index;Title;Price\n1;Argo;800\n2;Cove;400",
        "Title;Price\nNaiset;\nArgo;800\nMiehet;\nCove;400",
        "Title;Price\nArgo;800\nCove;400\nBay Life;auf Anfrage\nContact;Jane Roe",
        "Title;Price\nArgo;£800\nCove;£400\nSizes in ft;",
    ],
)
def test_a_harmless_part_raises_no_question(read, text):  # noqa: F811
    assert read(text).prices == {"Argo": 800, "Cove": 400}


@pytest.mark.parametrize(
    ("line", "price", "currency"),
    [
        ("Sizes in ft", "800", ""),
        ("Prices in Ft", "800", "Ft"),
        ("", "800 ft", "ft"),
        ("Priser i SEK exkl. moms", "800", "SEK"),
        ("Tarifs 2027 (en euros HT)", "800", "€"),
        ("TOP TEN TO TRY NOW", "800", ""),
        ("", "kr. 800", "kr"),
    ],
)
def test_the_currency_is_found_wherever_it_stands(read, line, price, currency):  # noqa: F811
    mapping = {"rows": {1: "note"}} if line.isupper() else None
    assert read(f"{line}\nTitle;Price\nArgo;{price}", mapping=mapping).card.currency == currency


@pytest.mark.parametrize(
    ("written", "unit"), [("1/1 s/w", "1/1 s/w"), ("1/2 S.", "1/2 S"), ("20/30s", "20/30 seconds")]
)
def test_a_part_of_a_page_is_no_length(read, written, unit):  # noqa: F811
    assert read(f"Title;Size;Price\nArgo;Page;800\nArgo;{written};500").card.units("Argo")[1] == unit


def test_a_price_that_its_format_calls_a_cpm_is_one(tmp_path):
    read_it = workbook(tmp_path, lambda sheet: setattr(sheet["B3"], "number_format", '0" CPM"'))
    rates = read_it(asked(read_it, "B3.*CPM")["Use it as it stands"])
    assert (rates.prices, rates.card.units("Cove")) == ({"Argo": 800}, ("CPM",))
