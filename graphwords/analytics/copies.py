"""Which stored documents are copies of others."""

from collections import defaultdict

from graphwords.analytics.lookup import texts_of
from graphwords.analytics.memo import per_view
from graphwords.db.order import in_order
from graphwords.db.view import View
from graphwords.text.copies import OPENING, is_long, originals


@per_view
def copy_groups(view: View, ids: frozenset[str]) -> list[list[tuple[str, str]]]:
    """The ids and texts of each group of equal and nearly equal texts among some documents."""
    # Test documents go last, so that the copy that is kept is one that term statistics count.
    tests = ids.intersection(view.read("selection/test")[0]["ids"])
    names = in_order(ids - tests) + in_order(tests)
    texts, groups = texts_of(view, names), defaultdict(list)
    for name, text, first in zip(names, texts, originals(texts, view.settings), strict=True):
        groups[first].append((name, text))
    return [group for group in groups.values() if len(group) > 1]


def later_copies(view: View, ids: frozenset[str]) -> frozenset[str]:
    return frozenset(name for group in copy_groups(view, ids) for name, _ in group[1:])


@per_view
def equal_texts(view: View, long: bool = True) -> list[frozenset[str]]:
    """The documents of each long text, or each short one, that is stored more than once. No other text is read."""
    (found,) = view.read("duplicates/equal_texts", characters=OPENING)
    return [frozenset(ids) for ids, text in zip(found["ids"], found["openings"], strict=True) if is_long(text) == long]


@per_view
def repeats(view: View, ids: frozenset[str]) -> frozenset[str]:
    """All but one of the documents with each long text, among these."""
    return frozenset(name for copies in equal_texts(view) for name in sorted(copies & ids)[1:])


def on_both_sides(view: View, ids: frozenset[str], both: frozenset[str]) -> frozenset[str]:
    """One of `ids` for each long text that the rest of `both` have too."""
    shared = (copies & ids for copies in equal_texts(view) if not (copies - ids).isdisjoint(both))
    return frozenset(min(copies) for copies in shared if copies)
