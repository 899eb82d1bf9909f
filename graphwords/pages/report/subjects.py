"""What a count on the page stands for: its documents, and the command that lists them."""

import shlex
from collections.abc import Iterable
from typing import NamedTuple

from graphwords.analytics.columns import CODE, NO_VALUE, period_days
from graphwords.analytics.conditions import Choice, choices, in_quotes, is_column
from graphwords.analytics.lookup import holders, occurrences
from graphwords.analytics.rankings import words
from graphwords.analytics.selection import Selection, held_out
from graphwords.db.view import View
from graphwords.topics.record import kept_topics


class Subject(NamedTuple):
    """Some of a selection's documents. `terms` are marked in their passages."""

    title: str
    ids: frozenset[str]
    where: tuple[str, ...] = ()
    terms: frozenset[str] = frozenset()
    edge: tuple[str, ...] = ()  # the arguments of `context`, since no condition says that words share a window
    remark: str = ""

    def within(self, other: "Subject") -> "Subject":
        title, where = f"{self.title} · {other.title}", self.where + other.where
        return self._replace(title=title, ids=self.ids & other.ids, where=where)


def with_value(view: View, column: str, value: str | int, ids: Iterable[str], title: str | None = None) -> Subject:
    """The documents with a value in a stored column, or with `NO_VALUE`. A topic goes by its number."""
    text, name = str(value), ("codes" if is_column(view, "code") else "code") if column == CODE else column
    is_plain = choices(text) == (Choice(text),) and text[:1] not in "<>="
    return Subject(title or text, frozenset(ids), (f"{name}={text if is_plain else in_quotes(text)}",))


def in_group(view: View, column: str, name: str, ids: Iterable[str]) -> Subject:
    """A group of --across, by the name that it has there."""
    if name == in_quotes(NO_VALUE):
        return Subject(name, frozenset(ids), (f"{column}={name}",))
    number = kept_topics(view.manifest).named(name) if column == "topic" else None
    return with_value(view, column, number or name, ids, name)


def in_period(name: str, every: str, ids: Iterable[str]) -> Subject:
    first, last = period_days(name, every)
    where = (f"date>={first}", f"date<={last}") if every in ("week", "quarter") else (f"date={name}",)
    return Subject(period_title(name, every), frozenset(ids), where)


def period_title(name: str, every: str) -> str:
    return f"week of {name}" if every == "week" else name


def with_terms(selection: Selection, *terms: str) -> Subject:
    """The documents that hold all of some stored terms, anywhere."""
    view = selection.view
    shown, ids = words(view, terms), selection.members.intersection(*(holders(view, term) for term in terms))
    remark = "Both words count anywhere in a document; `context` takes only those that stand close together."
    where = tuple(_having(view, word) for word in shown)
    return Subject(" + ".join(shown), ids, where, frozenset(terms), remark=remark * (len(terms) > 1))


def near(selection: Selection, one: str, other: str) -> Subject:
    """The documents with the edge between two stored terms."""
    view = selection.view
    shown, places = words(view, (one, other)), selection.among(occurrences(view, one, other))
    edge = "--limit", str(sum(places.values()) or 1), *["--"] * any(word.startswith("-") for word in shown), *shown
    remark = f"The two words count where they are fewer than {view.settings.window} places apart."
    return Subject(" + ".join(shown), frozenset(places), (), frozenset((one, other)), edge, remark)


def term_of(view: View, word: str) -> str:
    """The stored term behind a word that an answer shows."""
    return next(iter(view.tokenizer.terms(word)), word) if view.settings.stem else word


def _having(view: View, word: str) -> str:
    if "," not in word and not is_column(view, "has"):
        return f"has={word}"
    return 'match="' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def command(selection: Selection, *arguments: str, where: Iterable[str] = ()) -> str:
    """A command on the selection, quoted for a shell."""
    own = [
        f"date{condition.operator}{condition.value}" if condition.column == "date" else condition.typed
        for condition in selection.conditions
    ]
    name, *rest = arguments
    options = [part for condition in dict.fromkeys((*own, *where)) for part in ("--where", condition)]
    return shlex.join(["graphwords", name, *options, *rest])


def listing(selection: Selection, subject: Subject) -> str:
    """The command that gives all of a subject's documents."""
    view = selection.view
    if subject.edge:
        return command(selection, "context", *subject.edge, where=subject.where)
    # `documents` lists test documents too, which no count has.
    counted = ["split!=test"] * bool(held_out(view) and not selection.with_test)
    return command(selection, "documents", where=(*subject.where, *counted))
