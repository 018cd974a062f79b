"""Placing a line's insertions on the issues that exist."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import date

import numpy as np

from mediaplanner.domain.calendar import has_issue, issue_dates, issue_on_sale
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.plan import Booking, Line, Span, check_size
from mediaplanner.domain.scheduling import spread
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.domain.wording import day_in_words


def count_in(line: Line, span: Span) -> int:
    return sum(booking.count for booking in line.bookings if booking.day in span)


def with_count(line: Line, vehicle: Vehicle, span: Span, count: int) -> Line:
    """The line with exactly `count` insertions in `span`, moving none that can stay.

    New ones take unused issues first, as far from the others as possible. Doubled issues are given up
    first, and then the latest.
    """
    check_size(count)
    inside = Counter({booking.day: booking.count for booking in line.bookings if booking.day in span})
    outside = [booking for booking in line.bookings if booking.day not in span]
    if count > inside.total():
        issues = _issues(vehicle, span)
        if not inside:
            return _booked(line, [*outside, *spread(count, issues)])
        _top_up(inside, issues, count)
    for _ in range(inside.total() - count):
        inside[max(inside, key=lambda day: (inside[day], day))] -= 1
    return _booked(line, [*outside, *(Booking(day, times) for day, times in inside.items())])


def with_more(line: Line, vehicle: Vehicle, span: Span, count: int, within: Span) -> Line:
    """`count` more insertions in `span`. If no issue appears then, in the one on sale, or else the next."""
    if not has_issue(vehicle.interval, span):
        day = max(issue_on_sale(vehicle.interval, span.start), _issues(vehicle, within)[0])
        span = Span(day, day)
    return with_count(line, vehicle, span, count_in(line, span) + count)


def within_dates(line: Line, vehicle: Vehicle, span: Span) -> Line:
    """The same number of insertions, all of them inside `span`."""
    kept = replace(line, bookings=tuple(booking for booking in line.bookings if booking.day in span))
    return with_count(kept, vehicle, span, line.insertions)


def _issues(vehicle: Vehicle, span: Span) -> tuple[date, ...]:
    issues = issue_dates(vehicle.interval, span.start, span.end)
    if not issues:
        raise InputError(
            f'"{vehicle.name}" appears {vehicle.interval} and has no issue from {day_in_words(span.start)} '
            f"to {day_in_words(span.end)}. Choose other dates, or change its interval in Vehicles."
        )
    return issues


def _top_up(booked: Counter[date], issues: tuple[date, ...], count: int) -> None:
    days = np.array([day.toordinal() for day in issues])
    used = np.array([booked[day] for day in issues])
    gap = np.abs(days[:, None] - [day.toordinal() for day in booked]).min(axis=1)
    for _ in range(count - booked.total()):
        best = int(np.argmax(np.where(used == used.min(), gap, -1)))
        booked[issues[best]] += 1
        used[best] += 1
        gap = np.minimum(gap, np.abs(days - days[best]))


def _booked(line: Line, bookings: Iterable[Booking]) -> Line:
    return replace(line, bookings=tuple(sorted(booking for booking in bookings if booking.count)))
