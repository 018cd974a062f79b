"""Numbers as people write them: `$115,962`, `115.962 €`, `0,435`, `12%`, `1.2m` or `(5)`.

Typing, pasting and import all read them here. They differ only in how they learn which mark is the decimal
one: the window from the planner's locale, and an import from the rest of the column.
"""

import re
from math import isnan, nan
from typing import NamedTuple
from unicodedata import normalize

from mediaplanner.domain.currencies import is_currency
from mediaplanner.domain.errors import InputError

# Whatever has the form of a currency: a sign, a dollar with its country, a code or a short word.
_MONEY = r"[A-Z]{0,2}\$|[^\w\s\x00-\x7f−–’]|[A-Z]{3}|[^\W\d_]{2}\.?"
OTHER_MARK = {".": ",", ",": "."}
_SIZES = {"": 1.0, "k": 1e3, "m": 1e6, "mm": 1e6, "million": 1e6, "bn": 1e9}
_SIZES |= dict.fromkeys(("l", "lac", "lacs", "lakh", "lakhs"), 1e5) | dict.fromkeys(
    ("cr", "crore", "crores"), 1e7
)
_RUPEES = ("₹", "rs", "rs.", "inr")  # Only beside these are "L" and "Cr" no litres and no credit.
_NUMERAL = re.compile(
    rf"'?(?P<open>\()?(?P<sign>[-+−–]?)\s*(?P<before>%|{_MONEY})?\s*(?P<inner>[-−]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’ ]*[0-9])?)(?:[.,]-{0,2})?(?P<power>[eE][-+]?[0-9]{1,3})?"
    r"(?: ?(?P<size>(?:MM|(?i:l|lacs?|lakhs?|cr|crores?))\b|(?i:k|m|million|bn))(?![^\W\d_A-Z]))?"
    rf"\s*(?P<after>%|{_MONEY})?(?(open)\))"
)
_RAISED = re.compile("[¹²³⁰⁴-⁹]")  # The mark of a footnote, which normalising would make one more digit.
_WITH_MARK = {
    mark: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}(?P<gap>[{other}'’ ])([0-9]{{2,3}}(?P=gap))*[0-9]{{3}})([{mark}][0-9]+)?"
    )
    for mark, other in OTHER_MARK.items()
}
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_ONE_MARK = re.compile(r"[1-9][0-9]*[.,][0-9]{3,}")
_ARABIC_MARKS = str.maketrans("٫٬٪", ".'%")
_BARE = {mark: str.maketrans(mark, ".", f"{other}'’ ") for mark, other in OTHER_MARK.items()}


class Numeral(NamedTuple):
    """A written number in its parts. `sign` is "+", "-" or "", and `size` is what "k" or "m" stands for."""

    digits: str
    sign: str
    power: str
    size: float
    currency: str
    is_percent: bool

    def value(self, decimal: str) -> float:
        """Return the number, given the decimal mark, or NaN if the digits do not fit it.

        A percentage is a share.
        """
        if not fits(self.digits, decimal):
            return nan
        number = float(self.sign + self.digits.translate(_BARE[decimal]) + self.power) * self.size
        if self.size > 1:
            number = round(number, 6)  # Or 1.1 crore would be a hair over 11,000,000.
        if abs(number) > 2**53:
            return nan  # An id, which a float would round to its neighbour.
        return number / 100 if self.is_percent else number


def scan_numeral(text: str) -> Numeral | None:
    """Split a text into the parts of a number. None if it is not one."""
    found = _NUMERAL.fullmatch(text if text.isascii() else _in_plain_digits(text))
    if found is None or _RAISED.search(text):
        return None
    bracket, sign, before, inner, digits, power, size, after = found.groups("")
    marks = [token for token in (before, after) if token]
    is_percent = marks == ["%"]  # Turkish has the sign in front.
    if not (is_percent or all(map(is_currency, marks))):
        return None
    if size.lower() in ("l", "cr") and before.lower() not in _RUPEES:
        return None
    sign = "-" if bracket or inner or sign not in ("", "+") else sign
    return Numeral(
        digits, sign, power, _SIZES[size.lower()], "" if is_percent else before or after, is_percent
    )


def _in_plain_digits(text: str) -> str:
    """Rewrite other scripts' digits and marks. Arabic's decimal mark is never one for thousands."""
    text = re.sub(r"٫(\d{3})(?!\d)", r".\g<1>0", normalize("NFKC", text))
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text).translate(_ARABIC_MARKS)


def fits(digits: str, decimal: str) -> bool:
    """Return whether the digits are well formed with this decimal mark.

    Thousands may be grouped as in India.
    """
    return _WITH_MARK[decimal].fullmatch(digits) is not None


def fits_either(digits: str) -> bool:
    """Return whether the digits, like 4.500, make a different number with each decimal mark."""
    return _EITHER.fullmatch(digits) is not None


def read_number(text: str, decimal: str = "", group: str = "") -> tuple[float, Numeral]:
    """Read one number and its parts, given the writer's decimal and thousands marks if they are known.

    Those marks settle what could be read both ways. What they leave open is refused.
    """
    # Marks such as Arabic's become the ones that stand for them here.
    stand_ins = {mark: plain for mark, plain in ((decimal, "."), (group, "'")) if mark.strip(".,").strip()}
    plain = "".join(stand_ins.get(c, c) for c in text.strip())
    numeral = scan_numeral(plain)
    values = {mark: numeral.value(mark) for mark in OTHER_MARK} if numeral else {}
    values = {mark: value for mark, value in values.items() if not isnan(value)}
    if numeral is None or not values:
        raise InputError(f'"{text.strip()}" is not a number.')
    if _ONE_MARK.fullmatch(numeral.digits):
        mark = "." if "." in numeral.digits else ","
        is_either = len(values) > 1
        if mark == stand_ins.get(decimal, decimal) and not (is_either and numeral.currency):
            return values[mark], numeral
        if mark == group and is_either:
            return values[OTHER_MARK[mark]], numeral
        if is_either or mark == group:  # The latter is 12,5000: a digit added to what the window printed.
            whole, fraction = numeral.digits.split(mark)
            small = f"{whole}{decimal or '.'}{fraction.rstrip('0')}".rstrip(decimal or ".")
            raise InputError(
                f'"{text.strip()}" could be {whole}{fraction} or {small}. '
                "Type it with no mark between the thousands, and no currency."
            )
    return next(iter(values.values())), numeral
