from dataclasses import replace

import pandas as pd
import pytest
from openpyxl import Workbook
from pytest import approx

import mediaplanner as mp
from mediaplanner.domain.card_update import updated_card
from mediaplanner.domain.vehicle import Interval
from mediaplanner.importers.rates import draft_card, looks_like_rate_card, open_rates, pasted_rates
from mediaplanner.importers.rates.terms import interval_of
from mediaplanner.importers.vehicle_names import match_names
from mediaplanner.sample.campaign import sample_rate_card
from tests.builders import make_survey, real_data

TITLES = make_survey({name: [1, 0] for name in ("Vogue", "Elle", "Stern")})


@pytest.fixture
def read(tmp_path):
    def read(text, **arguments):
        path = tmp_path / "rates.csv"
        path.write_text(text, encoding="utf-8")
        return mp.read_rate_card(path, TITLES, **arguments)

    return read


def listed(rates):
    return {(rate.vehicle, rate.unit): rate.price for rate in rates.card.rates}


def test_a_group_that_is_only_spelt_differently_stays_one_group():
    survey = TITLES.with_vehicles(replace(TITLES.vehicle("Vogue"), group="Women's"))
    draft = draft_card(pasted_rates("Title\tGroup\tPrice\nVogue\tWomen’s\t9\nElle\tWOMENS\t8"), survey)
    assert [(vehicle.name, vehicle.group) for vehicle in draft.described] == [("Elle", "Women's")]


def test_the_real_card_prices_its_programmes_and_only_those():
    survey, path = mp.read_survey(real_data("anes2016.csv")), real_data("tv_rates_2015.csv")
    rates = mp.read_rate_card(path, survey)
    assert listed(rates) == {
        ("TV: Dancing with the Stars", "30 seconds"): 115_962,
        ("TV: The Big Bang Theory", "30 seconds"): 348_300,
        ("TV: The Voice", "30 seconds (Monday)"): 240_502,
        ("TV: The Voice", "30 seconds (Tuesday)"): 233_720,
        ("TV: Scorpion", "30 seconds"): 142_108,
        ("TV: NCIS", "30 seconds"): 151_738,
        ("TV: Empire", "30 seconds"): 497_364,
        ("TV: Sunday Night Football", "30 seconds"): 603_000,
    }
    assert rates.card.currency == "$"
    assert len(rates.unmatched) == 20
    assert {"NCIS: Los Angeles", "NCIS: New Orleans"} < set(rates.unmatched)
    earlier = mp.read_rate_card(path, survey, prices="Cost per 30s 2014 (USD)")
    assert earlier.prices["TV: NCIS"] == 170_948
    assert "TV: Empire" not in earlier.prices
    assert looks_like_rate_card(path)


@pytest.mark.parametrize(
    "name", ["anes2016.csv", "dutch2021.csv", "belgian_news.sav", "dutch2021_panel.csv.gz"]
)
def test_a_survey_does_not_look_like_a_rate_card(name):
    assert not looks_like_rate_card(real_data(name))


def test_a_small_survey_that_asks_about_prices_is_still_a_survey(tmp_path):
    path = tmp_path / "small.csv"
    path.write_text("Sex,Age,Price paid,Vogue,Elle\n" + "Male,30,12,1,0\nFemale,41,9,0,1\n" * 20)
    assert not looks_like_rate_card(path)
    assert not looks_like_rate_card(tmp_path / "missing.csv")


@pytest.mark.parametrize(
    "text",
    [
        'Title,Price\nVogue,"$115,962"\nElle,"$9,500"\nStern,-',
        "Titel;Preis\nVogue;115.962 €\nElle;9.500 €\nStern;–",
        "Title;Price\nVogue;115 962,00\nElle;9 500,00\nStern;0",
        "Rates 2027\nFrom May\n\nTitle,Cost\nVogue,115962\n\nElle,9500\nStern,on request\nTotal,125462",
        "Prepared by,Ann\nVersion,3\nTitle,Cost\nVogue,115962\nTitle,Cost\nElle,9500\nSource: publishers,",
        "Vogue\t115962\nElle\t9500\nStern\t",
        "Blatt,Betrag\nVogue,115962\nElle,9500",
        "Publisher,Magazine,Rate base,CPM,Open rate\nCN,VOGUE,1200000,96.6,115962\nH,elle,900000,10.5,9500",
        "Title,Price 2026,Price 2027\nVogue,100000,115962\nElle,9000,9500\nStern,8000,",
        "Title,Production cost,Media cost,Page views\nVogue,500,115962,7\nElle,400,9500,8",
        "Title;Price\n" + "Other;1.500\n" * 70 + "Vogue;115.962\nElle;9.500",
        "Title,Gross,Net\nVogue,130000,115962\nElle,11000,9500",
        "Title,Cost ($000)\nVogue,115.9620\nElle,9.5",
        "Title,Price\nFashion,\nVogue,115962\nVogue,115962\nElle,9500",
    ],
)
def test_one_card_however_it_is_written(read, text):
    assert read(text).prices == approx({"Vogue": 115_962, "Elle": 9500})


@pytest.mark.parametrize(
    "text",
    [
        "Title,Unit,Price\nVogue,Page,100\nVogue,Half page,60\nElle,Page,80",
        "Title,Size,Price\nVogue,Page,100\n,Half page,60\nElle,Page,80\n,Half page,-",
        "TITLE,UNIT,PRICE\nVogue,PAGE,100\nVogue,half page,60\nElle,page,80",
        "Title,Page,Half Page\nVogue,100,60\nElle,80,",
        "Title,Page rate (EUR),Half page rate (EUR),Circulation\nVogue,100,60,5000\nElle,80,n/a,4000",
        "Title,Price,\n,Page,Half page\nVogue,100,60\nElle,80,",
        ",2026,,2027,\nTitle,Page,Half page,Page,Half page\nVogue,90,50,100,60\nElle,70,40,80,",
        ",Page,Half page\nVogue,100,60\nElle,80,",
    ],
)
def test_units_as_rows_or_as_columns(read, text):
    assert listed(read(text)) == {("Vogue", "Page"): 100, ("Vogue", "Half page"): 60, ("Elle", "Page"): 80}


@pytest.mark.parametrize(
    "text",
    [
        "Title,Price,Discount,3+,6+,Commission\nVogue,1000,20%,5%,10%,15%",
        "Title,Price,Negotiated %,Discount 3x,Discount 6x,Agency commission\nVogue,1000,20,5,10,15",
        "Title,Price,Discount,Discount from 3,Discount from 6,Commission\nVogue,1000,0.2,0.05,0.1,0.15",
        'Title,Price,Discount,Volume discount\nVogue,1000,-20%,"3: 5%, 6: 10%"\nCommission: 15%,,,',
        "Less 15% agency commission\nTitle;Price;Discount;Volume\nVogue;1000;20 %;5% from 3 / 10% from 6",
        "Title,1x,3x,6x,Discount,Commission\nVogue,1000,950,900,20%,15%",
        "Title,Page 1x,Page 3x,Page 6x,Half 1x,Half 3x,Disc.,Commission\nVogue,1000,950,900,600,300,20,15",
        "Title,Open rate,3x,6x,Discount,Commission\nVogue,1000,950,900,20%,15%\nElle,500,,,,10%",
        "Title,Price,Discount rate,6+,3+,Commission\nVogue,1000,0.2,0.1,0.05,0.15\nTotal,9000,2.4,1.2,1,3",
        "Title,Negotiated rate,3x,6x,Commission\nVogue,800,760,720,15%",
        "Title,Gross,Discount,3+,6+,Commission,Net\nVogue,1000,20%,5%,10%,15%,680",
    ],
)
def test_discounts_and_commission(read, text):
    card = read(text).card
    assert [card.net_price("Vogue", volume=volume) for volume in (2, 3, 7)] == approx([680, 646, 612])


def test_a_commission_that_differs_by_row_comes_off_once_after_an_update(read):
    old = read("Title,Price,Commission\nVogue,1000,15%\nElle,1000,15%").card
    new = read("Title,Price,Commission\nVogue,1000,15%\nElle,1000,10%").card
    for card in (new, updated_card(old, new, keep_discounts=True)):
        assert [card.net_price(title) for title in ("Vogue", "Elle")] == approx([850, 900])


def test_a_net_price_is_not_discounted_again(read):
    text = "Title,Gross,Discount,Commission,Net\nVogue,1000,20%,15%,680"
    assert read(text, prices="Net").prices == {"Vogue": 680}


@pytest.mark.parametrize(
    ("text", "arguments", "said"),
    [
        ("Title,Price\nVogue,$100\nElle,€90", {}, r"both \$ and €"),
        ("Title,Price,Currency\nVogue,100,USD\nElle,90,GBP", {}, r"both \$ and £"),
        ("Title,Price\nVogue,100\nElle,90-120", {}, r'B3 \("90-120"\)'),
        ("Title,Price\nVogue,100\nElle,-90", {}, "B3"),
        ("Title,Price\nVogue,100\nElle,#REF!", {}, "B3"),
        ("Title,Price,Discount\nVogue,100,120%", {}, "C2"),
        ("Title,Price,Volume discount\nVogue,100,5%", {}, "3: 5%"),
        ("Title,Price\nVogue,100\nVogue,120", {}, "rows 2 and 3"),
        ("Title,Price,Rate\nVogue,100,120", {}, "could each be the price"),
        ("Title,Price\nVogue,100", {"prices": "Prize"}, 'Did you mean "Price"'),
        ("Title,Price\nVogue,100", {"matches": {"Vouge": "Elle"}}, 'Did you mean "Vogue"'),
        ("Title,Price\nVogue,100", {"matches": ["Vogue"]}, "must be a dict"),
        ("Title,Price\nBild,100", {}, "matches="),
        ("Title,Group\nVogue,Fashion", {}, "No column of prices"),
        ("Title,Group,Price\n,Fashion,100", {}, "No column of vehicle names"),
        ("Title,Price", {}, "no rows"),
        ("", {}, "no rows"),
    ],
)
def test_what_is_unclear_is_named(read, text, arguments, said):
    with pytest.raises(mp.InputError, match=said):
        read(text, **arguments)


def test_a_price_that_looks_like_a_year_is_no_heading(read):
    assert listed(read("Vogue,2000\nElle,1500")) == {("Vogue", ""): 2000, ("Elle", ""): 1500}
    assert read("Title,2026,2027\nVogue,1990,2000").prices == {"Vogue": 2000}


def test_full_width_letters_read_as_plain_ones():
    card = draft_card(pasted_rates("Ｔｉｔｌｅ\tＰｒｉｃｅ（€）\nＶｏｇｕｅ\t100"), TITLES).card
    assert (card.currency, card.units("Vogue"), card.net_price("Vogue")) == ("€", ("",), 100)


def test_matches_by_hand(read):
    rates = read("Title,Price\nVogue,100\nDer Stern,90", matches={"Der Stern": "Stern", "Vogue": None})
    assert (rates.prices, rates.unmatched) == ({"Stern": 90}, ("Vogue",))


def test_a_workbook_with_its_terms_on_a_larger_sheet(tmp_path):
    book = Workbook()
    for line in range(30):
        book.active.append([f"Clause {line}", "applies"])
    sheet = book.create_sheet("Prices")
    for cells in ([], [None, "Title", "Page", "Discount"], [None, "Vogue", 1234.5, 0.125]):
        sheet.append(cells)
    book.save(tmp_path / "card.xlsx")
    assert mp.read_rate_card(tmp_path / "card.xlsx", TITLES).prices == {"Vogue": 1234.5 * 0.875}


def test_groups_and_intervals_come_with_the_card():
    sheet = pasted_rates(
        "Title\tCategory\tFrequency\tPrice\nVogue\tFashion\t12\t100\nElle\t\tBi-weekly\t80\nStern\t\t\t1"
    )
    described = [(v.id, v.group, v.interval) for v in draft_card(sheet, TITLES).described]
    assert described == [("Vogue", "Fashion", Interval.MONTHLY), ("Elle", "", Interval.FORTNIGHTLY)]
    assert interval_of("Every 2 months") is interval_of("6x a year") is Interval.BIMONTHLY


def test_the_samples_card_reads_back(sample, tmp_path):
    rows = [
        {"Title": rate.vehicle, "Unit": rate.unit, "Price (€)": rate.price}
        | {f"Discount from {step.insertions} insertions": step.discount for step in rate.volume}
        for rate in sample_rate_card().rates
    ]
    pd.DataFrame(rows).to_excel(tmp_path / "Simulated rates.xlsx", index=False)
    assert draft_card(open_rates(tmp_path / "Simulated rates.xlsx"), sample.survey).card == sample_rate_card()


MEDIA = make_survey(
    dict.fromkeys(
        (
            "TV: NCIS",
            "TV: Aquí y Ahora",
            "TV: The O'Reilly Factor",
            "Radio: Fresh Air (NPR)",
            "Print: New York Times",
            "Web: New York Times (nytimes.com)",
            "Print: Men's Health",
            "Los Angeles",
            "Mode & Manner",
            "Vogue (UK)",
            "Channel 4",
        ),
        (1, 0),
    )
).media


@pytest.mark.parametrize(
    ("name", "vehicle"),
    [
        ("ncis", "TV: NCIS"),
        ("TV - N.C.I.S.", "TV: NCIS"),
        ("NCIS (Tuesday)", "TV: NCIS"),
        ("Aqui y ahora", "TV: Aquí y Ahora"),
        ("O’Reilly Factor, The", "TV: The O'Reilly Factor"),
        ("Fresh Air", "Radio: Fresh Air (NPR)"),
        ("Mode and Manner magazine", "Mode & Manner"),
        ("Web: The New York Times", "Web: New York Times (nytimes.com)"),
        ("New York Times", ""),
        ("NCIS: Los Angeles", ""),
        ("Women's Health", ""),
        ("Web: Men's Health", ""),
        ("Vogue (US)", ""),
        ("Channel 5", ""),
        ("", ""),
    ],
)
def test_only_differences_of_form_make_a_match(name, vehicle):
    assert match_names([name], MEDIA)[0].vehicle == vehicle


def test_doubtful_names_have_candidates_and_a_group_settles_a_tie():
    slip, tie, _, spin_off = match_names(
        ["Mode & Maner", "New York Times", "NCIS", "NCIS (Los Angeles)"], MEDIA
    )
    assert (slip.vehicle, slip.candidates) == ("", ("Mode & Manner",))
    assert len(tie.candidates) == 2
    assert (spin_off.vehicle, spin_off.candidates) == ("", ("TV: NCIS",))
    assert match_names(["New York Times"], MEDIA, ["Print"])[0].vehicle == "Print: New York Times"
