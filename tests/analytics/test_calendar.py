from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwords.analytics.calendar import stray_days
from graphwords.analytics.choices import PERIODS
from graphwords.analytics.columns import period_days, period_name, period_number

JANUARY = {f"2024-01-{day:02}": 10 for day in range(1, 31)}


@pytest.mark.parametrize(
    ("others", "are_stray"),
    [
        ({"1970-01-01": 1}, True),
        ({"1970-01-01": 150}, True),
        ({"1970-01-01": 1, "2023-01-05": 1, "2080-01-01": 2, "9999-12-31": 1}, True),
        ({"2024-03-01": 1}, False),
        ({"2019-06-01": 100}, False),
        ({"1994-01-01": 50, "1994-01-02": 50}, False),
    ],
)
def test_a_slip_or_a_placeholder_is_a_stray_date_and_an_earlier_wave_is_not(others, are_stray):
    assert stray_days(JANUARY | others) == (set(others) if are_stray else set())


def test_a_long_thin_history_has_no_stray_dates():
    assert not stray_days({f"{year}-01-01": int(1.15 ** (year - 1980)) for year in range(1980, 2025)})


@given(st.dates(date(2, 1, 1), date(9998, 1, 1)), st.sampled_from(PERIODS))
def test_a_periods_days_are_those_that_fall_in_it(day, every):
    number = period_number(day.isoformat(), every)
    first, last = map(date.fromisoformat, period_days(period_name(number, every), every))
    days = first - timedelta(1), first, last, last + timedelta(1)
    assert [period_number(day.isoformat(), every) - number for day in days] == [-1, 0, 0, 1]
