"""The periods that a selection's documents fall in, less stray dates; and how a share changed over them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from statistics import median_high

import numpy as np

from graphwords.analytics.choices import PERIODS
from graphwords.analytics.columns import column_values, find_column, period_name, period_number, period_range
from graphwords.analytics.memo import per_view
from graphwords.analytics.selection import Selection
from graphwords.analytics.wording import counted
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.notes import note

MOST_PERIODS = 50_000
READABLE_PERIODS = 110
_ENOUGH = 30  # documents; a period with so many is never thin
_THIN_NAMED = 5
_STRAY_SHARE = 0.02
_STRAY_GAP = 60  # days
_PLACEHOLDER_GAP = 20 * 365


@dataclass(frozen=True)
class Calendar:
    """Every period from the first document's to the last's, and each dated document's place among them."""

    every: str
    names: list[str]
    places: dict[str, int]

    def counts(self, ids: Iterable[str]) -> np.ndarray:
        places = [place for place in map(self.places.get, ids) if place is not None]
        return np.bincount(np.array(places, int), minlength=len(self.names))

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.counts(self.places)

    @cached_property
    def usual(self) -> int:
        return median_high(self.sizes[self.sizes > 0].tolist() or [0])

    @cached_property
    def is_thin(self) -> np.ndarray:
        """Whether each period has so few documents, beside the others, that its shares say little."""
        return (self.sizes > 0) & (self.sizes < min(self.usual / 4, _ENOUGH))

    @property
    def thin(self) -> list[str]:
        return [self.names[place] for place in np.flatnonzero(self.is_thin)]

    @cached_property
    def halves(self) -> tuple[slice, slice] | None:
        """The earlier and the later half of the periods, less thin ones at the ends and an odd one in the middle."""
        full = np.flatnonzero((self.sizes > 0) & ~self.is_thin).tolist()
        if len(full) < 2:
            return None
        start, stop = full[0], full[-1] + 1
        half = (stop - start) // 2
        return slice(start, start + half), slice(stop - half, stop)

    def change(self, counts: np.ndarray) -> np.ndarray:
        """For rows of counts by period, the share of the later half's documents less that of the earlier half's."""
        early, late = (counts[:, half].sum(axis=1) / self.sizes[half].sum() for half in self.halves or ())
        return late - early


def calendar(selection: Selection, every: str | None) -> Calendar:
    """With notes on what it leaves out. `every` is week, unless the dates span years."""
    days = dated(selection)
    distinct = set(days.values())
    fitting = (unit for unit in ("week", "month", "quarter") if len(period_range(distinct, unit)) <= READABLE_PERIODS)
    every = every or next(fitting, "year")
    if len(numbers := period_range(distinct, every)) > MOST_PERIODS:
        raise InputError(
            f"From {min(distinct)} to {max(distinct)} is {counted(len(numbers), every)}, and the limit is "
            f"{MOST_PERIODS:,}. Choose a longer --every, or narrow it with --since and --until."
        )
    places = {day: period_number(day, every) - numbers.start for day in distinct}
    names = [period_name(number, every) for number in numbers]
    found = Calendar(every, names, {name: places[day] for name, day in days.items()})
    if thin := [f"{names[place]} with {found.sizes[place]}" for place in np.flatnonzero(found.is_thin)]:
        listed = ", ".join(thin[:_THIN_NAMED]) + f" and {len(thin) - _THIN_NAMED:,} more" * (len(thin) > _THIN_NAMED)
        note("Too thin for a share to say much: %s. The usual %s has %s.", listed, every, counted(found.usual))
    return found


def dated(selection: Selection) -> dict[str, str]:
    """The day of each document that has one. Stray days count only in a selection that has no others."""
    dates, members = column_values(selection.view, "date"), selection.members
    days = {name: moment[:10] for moment, ids in dates.items() for name in ids if name in members}
    if undated := selection.size - len(days):
        note("Left out for having no date: %s.", counted(undated))
    strays = stored_strays(selection.view)
    if (kept := {name: day for name, day in days.items() if day not in strays}) and len(kept) < len(days):
        note(
            "Left out for a date far from all the others, such as %s: %s.",
            min(strays.intersection(days.values())), counted(len(days) - len(kept)),
        )  # fmt: skip
    return kept or days


@per_view
def stored_strays(view: View) -> frozenset[str]:
    """Judged in the whole corpus, since in a small selection a lone early document is no slip."""
    sizes: Counter[str] = Counter()
    for moment, ids in column_values(view, "date").items():
        sizes[moment[:10]] += len(ids)
    return stray_days(sizes)


def stray_days(sizes: Mapping[str, int]) -> frozenset[str]:
    """Of days with their documents, those past a gap that is over twice as long as the time that the others span.

    They have next to no documents, or are one day decades away, as 1970-01-01 is where it stands for no date.
    """
    names = sorted(sizes)
    days = np.array([date.fromisoformat(name).toordinal() for name in names])
    counts, kept = np.array([sizes[name] for name in names]), np.arange(len(names))
    while len(kept) > 2:
        gaps = np.diff(days[kept])
        outer, inner = sorted(np.split(kept, [gaps.argmax() + 1]), key=lambda side: counts[side].sum())
        is_few = counts[outer].sum() <= max(_STRAY_SHARE * counts.sum(), counts.sum() >= 10)
        is_placeholder = len(outer) == 1 and gaps.max() > _PLACEHOLDER_GAP
        span = np.ptp(np.quantile(np.repeat(days[inner], counts[inner]), [0.05, 0.95], method="nearest"))
        if not (is_few or is_placeholder) or gaps.max() <= max(2 * span, _STRAY_GAP):
            break
        kept = inner
    return frozenset(names).difference(names[place] for place in kept)


def named_period(view: View, across: str) -> str | None:
    """The period that --across means, unless a file had a column of that name."""
    name = across.lower()
    if name in PERIODS and name not in map(str.lower, (*view.manifest.columns, *view.manifest.roles.get("label", ()))):
        return name
    return "month" if find_column(view, across) == "date" else None
