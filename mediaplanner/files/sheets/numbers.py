"""Numbers as people type them: `$115,962`, `115.962 €`, `0,435`, `12%`, `(5)`, or a dash for none."""

import re
from collections import Counter
from dataclasses import dataclass
from math import nan
from unicodedata import normalize

import numpy as np

from mediaplanner.domain.arrays import Bools, Floats
from mediaplanner.files.sheets.cells import Cells

_CURRENCY = (
    r"(?:US|AU|CA|NZ|HK|[ACRS])?\$|[€£¥₹₩₽₺₪฿]|kr\.?|zł|Kč|Fr\.|Rs\.?"
    r"|USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|INR|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|SGD|HKD|AED"
)
_TYPED = re.compile(
    rf"'?(?P<open>\()?(?P<sign>[-+−–]?)\s*(?P<before>{_CURRENCY})?\s*(?P<inner>[-−]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’\s]*[0-9])?)(?:[.,]-{0,2})?(?P<power>[eE][-+]?[0-9]{1,3})?"
    r"(?: ?(?P<size>[kKmM]))?"
    rf"\s*(?P<after>%|{_CURRENCY})?(?(open)\))"
)
_PLAIN = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_DASH = re.compile(rf"(?:{_CURRENCY})?\s*[-–—−]*\s*(?:{_CURRENCY})?")
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_WITH_MARK = {
    mark: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}([{other}'’\s][0-9]{{2,3}})*[{other}'’\s][0-9]{{3}})([{mark}][0-9]+)?"
    )
    for mark, other in (".,", ",.")
}
_OTHER = {".": ",", ",": "."}
_SIZES = {"": 1, "k": 1e3, "m": 1e6}


@dataclass(frozen=True, eq=False)
class Numbers:
    """`by_code` has the number for each of the column's codes, or NaN. A percentage is a share.

    `ambiguous` is a cell such as "1,234" where nothing in the column tells which mark is the decimal one.
    """

    cells: Cells
    by_code: Floats
    decimal: str
    ambiguous: str
    currency: str

    @property
    def values(self) -> Floats:
        """A number per row; NaN for a blank, a dash or words."""
        return self.by_code[self.cells.codes]

    @property
    def bad(self) -> Bools:
        """The rows that hold something other than a number, a blank or a dash."""
        words = np.isnan(self.by_code)
        for code in np.flatnonzero(words):
            words[code] = not _DASH.fullmatch(self.cells.texts[code])
        return words[self.cells.codes]


def parse_numbers(cells: Cells, *, decimal: str | None = None, money: bool = False) -> Numbers:
    """Read a column with one decimal mark.

    In `money`, a lone mark before three digits is for thousands, and 90k and 1.2m are amounts.
    """
    found = [_typed(text, money) for text in cells.texts]
    digits = [_digits(match) for match in found]
    currencies = Counter(match["before"] or match["after"] for match in found if isinstance(match, re.Match))
    currency = next((sign for sign, _ in currencies.most_common() if sign and sign != "%"), "")
    ambiguous = ""
    if decimal is None:
        decimal, ambiguous = _decimal_mark(digits, cells.numbers, money or bool(currency))
    by_code = np.concatenate([[_number(match, decimal) for match in found], cells.numbers])
    return Numbers(cells, by_code, decimal, ambiguous, currency)


def _typed(text: str, money: bool) -> str | re.Match[str] | None:
    if _PLAIN.fullmatch(text):
        return text
    match = _TYPED.fullmatch(normalize("NFKC", text))
    if match and match["size"] and (not money or _EITHER.fullmatch(match["digits"])):
        return None  # 1.250m could be read with either mark.
    return match


def _digits(match: str | re.Match[str] | None) -> str:
    return match.lstrip("-") if isinstance(match, str) else match["digits"] if match else ""


def _decimal_mark(digits: list[str], stored: Floats, money: bool) -> tuple[str, str]:
    """The mark that most cells need; failing that, the one that keeps the column's numbers of one size."""
    marked = [text for text in digits if "." in text or "," in text]
    votes = {
        mark: sum(1 for text in marked[:2000] if fits.fullmatch(text) and not _EITHER.fullmatch(text))
        for mark, fits in _WITH_MARK.items()
    }
    if votes["."] != votes[","]:
        return max(votes, key=votes.__getitem__), ""
    either = [text for text in marked if _EITHER.fullmatch(text)]
    if not either:
        return ".", ""
    mark = either[0][-4]
    if money:
        return _OTHER[mark], ""
    sure = np.concatenate([[float(text) for text in digits if text.isdigit()], np.abs(stored)])
    if np.any(sure > 0):
        ratio = np.median(sure[sure > 0]) / np.median([float(text.replace(",", ".")) for text in either])
        if ratio < 5 or ratio > 20:
            return (mark if ratio < 5 else _OTHER[mark]), ""
    return ".", either[0]


def _number(match: str | re.Match[str] | None, decimal: str) -> float:
    if isinstance(match, str):
        if decimal == "." or "." not in match:
            return float(match)
        match = _TYPED.fullmatch(match)
    if match is None or not _WITH_MARK[decimal].fullmatch(match["digits"]):
        return nan
    bare = re.sub(f"[^0-9{decimal}]", "", match["digits"]).replace(",", ".")
    number = float(bare + (match["power"] or "")) / (100 if match["after"] == "%" else 1)
    number *= _SIZES[(match["size"] or "").lower()]
    if abs(number) > 2**53:
        return nan  # An id, which a float would round to its neighbour.
    return -number if match["open"] or match["inner"] or match["sign"] not in ("", "+") else number
