"""Prices that would otherwise be a thousand times out, or of another unit."""

import pandas as pd
import pytest

import mediaplanner as mp

SURVEY = mp.read_survey(pd.DataFrame({"Vogue": [1, 0], "Elle": [0, 1]}))


def read(text, tmp_path):
    (tmp_path / "rates.csv").write_text(text, encoding="utf-8")
    return mp.read_rate_card(tmp_path / "rates.csv", SURVEY)


@pytest.mark.parametrize(
    "text",
    [
        "Title,Price\nVogue,£90k",
        "Title,Price\nVogue,0.09m",
        "Title,Price (£k)\nVogue,90",
        "Title,Cost ($m)\nVogue,0.09",
        "Titel;Preis in TEUR\nVogue;90",
        "All prices in £000\nTitle,Price\nVogue,90",
        "Circulation in thousands\nTitle,Price\nVogue,90000",
        "Title,Price (€) mono\nVogue,90000",
    ],
)
def test_thousands_and_millions(text, tmp_path):
    assert read(text, tmp_path).prices == {"Vogue": pytest.approx(90_000)}


@pytest.mark.parametrize("text", ["Title,Price\nVogue,115,962", "Title,Price,Group\nVogue,$115,962,Fashion"])
def test_a_price_cut_at_its_comma_is_named(text, tmp_path):
    with pytest.raises(mp.InputError, match=r"B2.*cut off at a comma"):
        read(text, tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "Title,Page,Half page\nVogue,,50\nElle,100,60",
        "Title,Unit,Price\nVogue,Page,on request\nVogue,Half page,50\nElle,Page,100",
    ],
)
def test_a_smaller_unit_does_not_become_the_default_unseen(text, tmp_path):
    assert read(text, tmp_path).notes == ('"Vogue" has no price for Page, so its default unit is Half page.',)


def test_an_unknown_interval_is_pointed_out(tmp_path):
    (note,) = read("Title,Price,Published\nVogue,90,Montly\nElle,80,Weekly", tmp_path).notes
    assert '"Montly"' in note and '"Vogue"' in note
