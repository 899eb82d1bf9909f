"""The documents that a question is about."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import and_

from graphwords.analytics.columns import column_values
from graphwords.analytics.conditions import (
    Condition,
    Day,
    Where,
    all_ids,
    meeting,
    parse,
    refuse_two_readings,
    stored_matches,
)
from graphwords.analytics.memo import per_view, reading_ahead
from graphwords.analytics.wording import counted, hint
from graphwords.db.order import in_order
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.notes import note


@dataclass(frozen=True, eq=False)
class Selection:
    """The documents that meet some conditions, for term statistics. Nothing is read until it is needed.

    Test documents are left out unless a condition names the split or an id.
    """

    view: View
    conditions: tuple[Condition, ...]
    with_test: bool
    around: tuple[Condition, ...] = ()  # the conditions of the documents that keyness sets these against

    @property
    def is_whole(self) -> bool:
        """Whether the collection graph is this selection's."""
        return not self.conditions and not self.with_test

    @cached_property
    def label(self) -> str | None:
        """The label whose stored graph is this selection's, if there is one."""
        if len(self.conditions) != 1 or self.with_test:
            return None
        (condition,) = self.conditions
        if (condition.column, condition.operator) != ("label", "="):
            return None
        choice, *others = condition.alternatives
        labels = [] if others or choice.is_none else stored_matches(self.view, "label", choice)
        return labels[0] if len(labels) == 1 else None

    @cached_property
    def members(self) -> frozenset[str]:
        if self.with_test:
            return self._matching
        with reading_ahead(self.view, held_out):
            matching, tests = self._matching, held_out(self.view)
        return matching - tests if tests else matching

    @cached_property
    def ids(self) -> list[str]:
        """The members, in the documents' order."""
        return in_order(self.members)

    @cached_property
    def size(self) -> int:
        if self.is_whole:
            return stored_size(self.view)["documents"] - len(held_out(self.view))
        return len(self.members)

    def among(self, counts: dict[str, int]) -> dict[str, int]:
        """The entries, by document id, that are members."""
        kept = counts.keys() - held_out(self.view) if self.is_whole else counts.keys() & self.members
        return {name: counts[name] for name in kept}

    def describe(self) -> str:
        """Such as `57 documents (product=router, since 2026-03-01)`."""
        conditions = ", ".join(condition.typed for condition in self.conditions)
        return counted(self.size) + f" ({conditions})" * bool(conditions)

    def report(self) -> None:
        """Say how many documents an answer rests on."""
        note("From %s.%s", self.describe(), self.left_out())

    def left_out(self) -> str:
        """A sentence on the test documents that meet the conditions too, if there are any."""
        tests = held_out(self.view) if self.is_whole else self._matching - self.members
        return f" Left out: {counted(len(tests), 'test document')}, which --where split=test selects." * bool(tests)

    @cached_property
    def _matching(self) -> frozenset[str]:
        return _meeting_all(self.view, self.conditions, strict=True)


def select(
    view: View, where: Where = None, since: Day = None, until: Day = None, label: str | None = None
) -> Selection:
    """The selection for term statistics. Asking a view for the same one again costs nothing."""
    conditions = parse(view, where, since, until)
    if label is not None:
        if (name := str(label)) not in (known := column_values(view, "label")):
            raise InputError(f"There is no label {name!r}. {hint(name, known, 'labels')}")
        labelled = selection_of(view, (Condition("label", "=", name, f"label={name}"), *conditions))
        return replace(labelled, around=conditions)
    return selection_of(view, conditions)


@per_view
def selection_of(view: View, conditions: tuple[Condition, ...], with_test: bool = False) -> Selection:
    asks = any(column == "split" or (column, sign) == ("id", "=") for column, sign, *_ in conditions)
    return Selection(view, conditions, with_test or asks)


def selected_ids(selection: Selection, to_delete: bool = True) -> list[str]:
    """Every document that meets the conditions, test documents too, in order. An unknown value only gets a note."""
    for condition in selection.conditions if to_delete else ():
        refuse_two_readings(selection.view, condition)
    return in_order(_meeting_all(selection.view, selection.conditions, strict=False))


@per_view
def held_out(view: View) -> frozenset[str]:
    return frozenset(view.read("selection/test")[0]["ids"])


@per_view
def stored_size(view: View) -> dict[str, int]:
    return view.read("stored/size")[0]


def _meeting_all(view: View, conditions: tuple[Condition, ...], strict: bool) -> frozenset[str]:
    if not conditions:
        return all_ids(view)
    return reduce(and_, [meeting(view, condition, strict) for condition in conditions])
