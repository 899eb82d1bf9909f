"""From typed conditions to a code's rules, back again, and from rules to documents."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from graphwords.analytics.columns import CODE_NAMES, UnknownColumnError, code_key, column_values
from graphwords.analytics.conditions import (
    Choice,
    Condition,
    UnknownValueError,
    all_ids,
    choices,
    in_quotes,
    meeting,
    parse,
)
from graphwords.analytics.memo import per_view
from graphwords.cells import unguarded
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.loader.codes import (
    Clause,
    Code,
    as_stored,
    gone_sentence,
    is_out_of_scope,
    kept_codes,
    scope_of,
    scope_sentence,
    write_codes,
)
from graphwords.notes import note, with_notes
from graphwords.progress import progress
from graphwords.topics.record import LONGEST_NAME, kept_topics

_OF_TOPICS = re.compile(r"topic\s*(!?=)\s*([^<>=\s].*)", re.IGNORECASE | re.DOTALL)


def checked_name(typed: object) -> str:
    """A code's name as it is stored."""
    name = " ".join(unicodedata.normalize("NFC", str(typed)).split())
    if any(unicodedata.category(sign) in ("Cc", "Cs") for sign in name):
        raise InputError(f"The name {typed!r} holds a control character; leave it out.")
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A code's name has 1 to {LONGEST_NAME} characters, not {len(name):,}.")
    if unguarded(name) != name:
        raise InputError(f"In a file, the quote that starts {name!r} would be taken off; leave it out.")
    if code_key(name) == "(none)":
        raise InputError("(none) stands for the documents without a code; choose another name.")
    return name


def clause_of(view: View, typed: str, is_foreign: bool = False) -> Clause:
    """A typed condition, checked. One that `is_foreign` is from a file, and may name a missing column or topic."""
    # In a file, `topic` cannot be left to mean whatever this corpus has by that name.
    if is_foreign and (parts := _OF_TOPICS.fullmatch(typed.strip())):
        sign, value = parts.groups()
        listed = (Choice(value),) if kept_topics(view.manifest).named(value) else choices(value)
        return _topic_clause(view, Condition("topic", sign, value, typed, listed), is_foreign)
    try:
        (condition,) = parse(view, [typed])
    except UnknownColumnError as error:
        if not is_foreign:
            raise
        note("%s", error)
        return Clause(typed.strip())
    if condition.built_in in CODE_NAMES:
        raise InputError(f"{typed!r} names a code, and codes are not made of codes; repeat its conditions instead.")
    if condition.column == "topic":
        return _topic_clause(view, condition)
    try:
        meeting(view, _positive(condition), strict=False)
    except UnknownValueError as error:
        note("%s", error)
    if condition.column == "topic_":  # The file's own column, which stored topics must not take over.
        return Clause(f"topic_{condition.typed[condition.typed.index(condition.operator) :]}")
    return Clause(condition.typed, condition.built_in)


def _topic_clause(view: View, condition: Condition, is_foreign: bool = False) -> Clause:
    if condition.operator not in ("=", "!=") or any(choice.is_none for choice in condition.alternatives):
        raise InputError(f"{condition.typed!r} would change its meaning with the topics; name each, as in topic=3,7.")
    kept = kept_topics(view.manifest)
    numbers, absent = set(), []
    for choice in condition.alternatives:
        try:
            numbers.add(kept.find(choice.text).number)
        except InputError:
            if not (is_foreign and choice.text):
                raise
            absent.append(choice.text)
    return Clause(topics=sorted(numbers), absent=absent, scope=scope_of(kept), is_negated=condition.operator == "!=")


def written(view: View, clause: Clause) -> str:
    """A clause as a condition. Topics go by name, since on another corpus their numbers are other topics'."""
    if clause.typed:
        return clause.typed
    names = kept_topics(view.manifest).names
    topics = [names.get(number, f"{number} (gone)") for number in clause.topics]
    topics += [f"{number} (gone)" for number in clause.lost] + clause.absent
    return f"topic{'!' * clause.is_negated}={','.join(map(in_quotes, topics))}"


def described(view: View, code: Code) -> str:
    return "; or ".join(" and ".join(written(view, clause) for clause in rule) for rule in code.rules)


def settle(view: View) -> None:
    """Give each code the documents that meet its rules today. The caller is the writer, in state RANKING."""
    codes, members = kept_codes(view.manifest), {}
    if not codes:
        write_codes(view.database, {})
        return
    with progress("Coding documents", len(codes)) as advance:
        for code in codes:
            members[code.name] = frozenset[str]().union(*(_meeting_rule(view, rule) for rule in code.rules))
            advance(1)
        write_codes(view.database, members)
    view.manifest.codes = as_stored(codes)


def report_gaps(view: View, codes: Sequence[Code]) -> None:
    """Say which parts of these codes count for nothing."""
    kept = kept_topics(view.manifest)
    for code in codes:
        if gone := {number for clause in code.clauses for number in _gone(view, clause)}:
            note("%s", gone_sentence(code.name, gone))
        if any(is_out_of_scope(clause, kept) for clause in code.clauses):
            note("%s", scope_sentence(code.name))
        if absent := dict.fromkeys(repr(name) for clause in code.clauses for name in clause.absent):
            note(
                "The code %r names the topic %s, which this corpus lacked. Name a topic so, and import it again.%s",
                code.name, " and ".join(absent), " Your own column is topic_." * ("topic_" in view.manifest.columns),
            )  # fmt: skip
        if idle := dict.fromkeys(repr(clause.typed) for clause in code.clauses if clause.is_idle and clause.typed):
            note("In the code %r, no document meets %s.", code.name, " or ".join(idle))


def _gone(view: View, clause: Clause) -> set[int]:
    return {*clause.lost, *clause.topics - kept_topics(view.manifest).names.keys()}


def _meeting_rule(view: View, rule: list[Clause]) -> frozenset[str]:
    found = [_meeting(view, clause.typed, clause.built_in) if clause.typed else _in(view, clause) for clause in rule]
    for clause, ids in zip(rule, found, strict=True):
        clause.is_idle = not ids
    return frozenset.intersection(*found)


def _in(view: View, clause: Clause) -> frozenset[str]:
    if is_out_of_scope(clause, kept_topics(view.manifest)):
        return frozenset()
    members = column_values(view, "topic") if clause.topics else {}
    found = frozenset[str]().union(*(members.get(number, ()) for number in clause.topics))
    if not clause.is_negated:
        return found
    # With a topic gone, no one can tell which documents the rule was to leave out.
    return frozenset() if clause.absent or _gone(view, clause) else all_ids(view) - found


@per_view
def _meeting(view: View, typed: str, built_in: str | None) -> frozenset[str]:
    """A condition that can no longer be asked, as of a column that is gone, is met by no document."""
    manifest = view.manifest
    if built_in:
        manifest = replace(manifest, columns=[], roles={})
    try:
        (condition,) = parse(View(view.database, manifest), [typed])
        if condition.built_in != built_in or condition.column == "topic":
            return frozenset()
        found = with_notes(lambda: meeting(view, _positive(condition), strict=False), quiet=True)
    except InputError:
        return frozenset()
    return all_ids(view) - found if condition.operator == "!=" else found


def _positive(condition: Condition) -> Condition:
    """`!=` as `=`, for which a word or value that no document has today is no error."""
    return condition._replace(operator="=") if condition.operator == "!=" else condition
