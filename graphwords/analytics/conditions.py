"""The conditions of --where, --since and --until, and the documents that meet one.

What a condition means is settled by its spelling. What is stored can only add a note, or stop it with an error.
"""

import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from graphwords.analytics.columns import CODE, CODE_NAMES, NO_VALUE, column_values, find_code, find_column, value_key
from graphwords.analytics.lookup import UnknownTermError, all_ids
from graphwords.analytics.matching import holding, matching, refuse_unknown_exclusions, report_forms_of_words, tree_of
from graphwords.analytics.memo import per_view
from graphwords.analytics.wording import hint
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.notes import note
from graphwords.spelling import DAY_AND_MONTH, TRUTHS, magnitude
from graphwords.topics.record import kept_topics

Where = str | Iterable[str] | None
Day = str | date | None

_CONDITION = re.compile(r"([^<>=]*[^<>=!\s])\s*(!=|<=|>=|=|<|>)\s*(.+)", re.DOTALL)
_UNSETTLED_DATE = re.compile(DAY_AND_MONTH + r"\b")
_STORED_DATE = re.compile(r"\d{4}-\d\d-\d\d(T[\d:.]+)?")
_TYPED_DATE = re.compile(r"\d{4}(-\d\d(-\d\d([T ]\d\d:\d\d.*)?)?)?")
_EARLIEST = "0001-01-01T00:00:00.000000"
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
# A value in quotes, or one that runs to a comma with no space after it.
_VALUE = re.compile(
    r"""\s*(?:(?P<quoted>"(?:[^"]|"")*"|'(?:[^']|'')*')\s*(?=,|\Z)|(?P<bare>(?:[^,]|,(?=\s))*))""", re.DOTALL
)


class Choice(NamedTuple):
    text: str
    is_literal: bool = False

    @property
    def is_none(self) -> bool:
        return self.text == NO_VALUE and not self.is_literal


class Condition(NamedTuple):
    """With no `choices`, the value is taken literally."""

    column: str
    operator: str
    value: str
    typed: str
    choices: tuple[Choice, ...] = ()

    @property
    def alternatives(self) -> tuple[Choice, ...]:
        return self.choices or (Choice(self.value, is_literal=True),)

    @property
    def built_in(self) -> str | None:
        """Its name in `BUILT_IN`, unless it is about a column. No column in a condition can end in `=`."""
        return self.column[:-1] if self.column.endswith("=") else None


class UnknownValueError(InputError):
    """No document has a value."""


def _coded(view: View, name: str) -> frozenset[str]:
    if name == NO_VALUE:
        return all_ids(view).difference(*column_values(view, CODE).values())
    return frozenset(view.read("codes/members", names=[find_code(view, name)])[0]["ids"])


def _duplicate(view: View, value: str) -> frozenset[str]:
    """Always judged in the whole corpus, so that no other condition puts a text's last copy among the duplicates."""
    from graphwords.analytics.copies import later_copies

    if value.lower() not in ("true", "false"):
        raise InputError(f"In the condition duplicate={value}, the value must be true or false.")
    later = later_copies(view, all_ids(view))
    return later if value.lower() == "true" else all_ids(view) - later


# The conditions that are about no column, and the ids that one value selects. A user's column of such a name wins.
BUILT_IN: dict[str, Callable[[View, str], frozenset[str]]] = {
    "duplicate": _duplicate,
    "has": holding,
    "match": matching,
    **dict.fromkeys(CODE_NAMES, _coded),
}


def parse(view: View, where: Where = None, since: Day = None, until: Day = None) -> tuple[Condition, ...]:
    """The conditions, with their columns' stored names."""
    if isinstance(where, Mapping) or not isinstance(where, Iterable | None):
        raise InputError(f"Conditions are strings such as 'product=router', not {where!r}.")
    conditions = [_parse(view, typed) for typed in ([where] if isinstance(where, str) else where or ())]
    for name, sign, day in (("since", ">=", since), ("until", "<=", until)):
        if day is not None:
            # pandas spells a day as its midnight, and `until` must take in all of it.
            text = day.isoformat().removesuffix("T00:00:00") if isinstance(day, date) else str(day).strip()
            if not _period(text):
                raise InputError(f"--{name} {text!r} is not a date. Write it as 2024-01-31, or 2024-01 for a month.")
            conditions.append(Condition("date", sign, text, f"{name} {text}"))
    return tuple(conditions)


def meeting(view: View, condition: Condition, strict: bool) -> frozenset[str]:
    """The documents that meet a condition. A value that none has is an error if `strict`, or after `!=`."""
    if condition.operator in _ORDERS:
        return _ordered(view, condition)
    advice = _meant_as_one(view, condition)
    found: set[str] = set()
    for choice in condition.alternatives:
        try:
            name = condition.built_in
            found |= BUILT_IN[name](view, choice.text) if name else _equal(view, condition, choice)
        except (UnknownTermError, UnknownValueError) as error:
            # After `!=`, a slip of the finger would select every document.
            if strict or condition.operator == "!=":
                raise InputError(f"{error} {advice}") if advice else error from None
            note("%s", error)
    if condition.built_in == "has":
        report_forms_of_words(view, (choice.text for choice in condition.alternatives))
    if advice:
        note("%s", advice)
    return all_ids(view) - found if condition.operator == "!=" else frozenset(found)


def meeting_among(view: View, condition: Condition, among: frozenset[str]) -> frozenset[str]:
    """Which of some stored documents meet a condition. A query reads no other document."""
    if condition.built_in != "match":
        return meeting(view, condition, strict=False) & among
    found = matching(view, condition.value, among)
    return among - found if condition.operator == "!=" else found


def stored_matches(view: View, column: str, choice: Choice) -> list[Any]:
    """The stored values that equal a typed one."""
    values, text = column_values(view, column), choice.text
    if column == "id":
        return [text] * (text in values)
    if choice.is_literal:
        # A truth value is stored without its case.
        is_truth = column in view.manifest.columns and text.lower() in TRUTHS
        return [value for value in values if str(value) in (text, text.lower() if is_truth else text)]
    by_key, period = _by_key(view, column), _period(text)
    within = [value for value in values if _moment(value, period) == period] if period else []
    return list(dict.fromkeys(by_key.get(value_key(column, text), []) + within))


def is_column(view: View, name: str) -> bool:
    """Whether the user's files have a column of this name, which is in lower case."""
    roles = (own for role, names in view.manifest.roles.items() if role != "text" for own in names)
    return any(own.casefold() == name for own in (*view.manifest.columns, *roles))


def _parse(view: View, typed: Any) -> Condition:
    parts = _CONDITION.fullmatch(typed.strip()) if isinstance(typed, str) else None
    malformed = f"{typed!r} is not a condition. Write COLUMN=VALUE, or use != < <= > >= and quote it: 'score<=6'."
    if not parts:
        raise InputError(malformed)
    name, sign, value = parts.groups()
    if (key := name.lower()) in BUILT_IN and not is_column(view, key):
        if sign in _ORDERS:
            raise InputError(f"The condition {typed!r} orders words; write {key}=... or {key}!=...")
        column = key + "="
        if key == "match":
            tree_of(view, value)  # refuses a malformed query before any work is done
            return Condition(column, sign, value, typed.strip())
        listed = tuple(Choice(words.strip()) for words in value.split(",")) if key == "has" else choices(value)
    else:
        if value[0] in "<>=":  # such as `score=>6`
            literal = f" For a value that starts with {value[0]}, write {name}{sign}{in_quotes(value)}."
            raise InputError(malformed + literal * (sign not in _ORDERS))
        listed = choices(unicodedata.normalize("NFC", value))
        are_numbers = all(choice.text.isdigit() or choice.is_none for choice in listed)
        column = find_column(view, name, stored_topics=are_numbers)
        if column == "topic" and sign not in _ORDERS:
            kept = kept_topics(view.manifest)
            listed = (Choice(value),) if kept.named(value) else listed
            listed = tuple(one if one.is_none else Choice(str(kept.named(one.text) or one.text)) for one in listed)
    if not all(choice.text for choice in listed):
        raise InputError(f"The condition {typed!r} has an empty value; remove the extra comma, or write (none).")
    if sign in _ORDERS:
        return Condition(column, sign, value if len(listed) > 1 else listed[0].text, typed.strip())
    return Condition(column, sign, value, typed.strip(), listed)


@per_view
def _by_key(view: View, column: str) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for value in column_values(view, column):
        found.setdefault(value_key(column, str(value)), []).append(value)
    return found


def _equal(view: View, condition: Condition, choice: Choice) -> frozenset[str]:
    column, typed = condition.column, choice.text
    values = column_values(view, column)
    if choice.is_none:
        return all_ids(view).difference(*values.values())
    if column == "date":
        choice = Choice(typed)
        if not _period(typed):
            raise InputError(f"In {condition.typed!r}, {typed!r} is not a date. Write it as 2024-01-31.")
    if found := stored_matches(view, column, choice):
        return frozenset().union(*(values[value] for value in found))
    if column == "topic":
        raise UnknownValueError(f"No document has the topic {typed!r}. {_topic_hint(view, typed)}")
    known = list(map(str, values))
    parts = [part.strip() for part in typed.split(",")]
    if len(parts) > 1 and any(stored_matches(view, column, Choice(part)) for part in parts):
        advice = f"For any of several values, leave out the spaces: {column}{condition.operator}{','.join(parts)}."
    elif (size := magnitude(typed)) is not None and (same := [value for value in known if magnitude(value) == size]):
        advice = f"Did you mean {' or '.join(map(repr, same[:3]))}? Values match as they are spelled."
    else:
        advice = hint(typed, known, "values")
    raise UnknownValueError(f"No document has the {column} {typed!r}. {advice}")


def _topic_hint(view: View, typed: str) -> str:
    kept = kept_topics(view.manifest)
    return kept.fate(int(typed)) if typed.isdecimal() else hint(typed, kept.names.values(), "topics")


def _meant_as_one(view: View, condition: Condition) -> str | None:
    """Advice, if what was read as a list or as no value is also the spelling of a stored value."""
    first, *others = condition.alternatives
    if condition.built_in or not (others or first.is_none):
        return None
    values = column_values(view, condition.column)
    # A decimal comma may have been stored as a point.
    if whole := next((text for text in (condition.value, condition.value.replace(",", ".")) if text in values), None):
        reading = f"any of {len(others) + 1} values" if others else "no value"
        literal = f"{condition.column}{condition.operator}{in_quotes(whole)}"
        return f"In {condition.typed!r}, {condition.value} means {reading}. For the one value, write {literal}."
    return None


def refuse_two_readings(view: View, condition: Condition) -> None:
    """A question with the wrong reading can be asked again. A delete cannot be taken back."""
    if condition.built_in == "match":
        refuse_unknown_exclusions(view, condition.value, is_wanted=condition.operator == "=")
    if condition.built_in in CODE_NAMES:
        _refuse_doubtful_codes(view, condition)
    advice = _meant_as_one(view, condition)
    if advice and len(condition.alternatives) > 1 and not all(choice.is_literal for choice in condition.alternatives):
        raise InputError(f"{advice} For several, put each in quotes.")
    if condition.column == "topic" and "topic_" in view.manifest.columns:
        raise InputError(
            f"{condition.typed!r} may mean a stored topic or the file's own column. Write topic_ for the column; "
            "for the topic, delete the ids that `graphwords documents` lists."
        )


def _refuse_doubtful_codes(view: View, condition: Condition) -> None:
    """A rule that is met by nothing, or that excludes a misspelt word, would turn a delete on nearly everything."""
    from graphwords.loader.codes import kept_codes

    takes_uncoded = any(choice.is_none for choice in condition.alternatives)
    named = {find_code(view, choice.text) for choice in condition.alternatives if not choice.is_none}
    for code in kept_codes(view.manifest):
        for clause in code.clauses if takes_uncoded or code.name in named else ():
            if (clause.is_idle or clause.lost or clause.absent) and (takes_uncoded or condition.operator == "!="):
                raise InputError(f"A rule of the code {code.name!r} is met by no document. Mend it before you delete.")
            for rule in parse(view, clause.typed) if clause.typed and not clause.is_idle else ():
                refuse_two_readings(view, rule)
                if rule.operator == "!=":
                    meeting(view, rule, strict=True)


def _ordered(view: View, condition: Condition) -> frozenset[str]:
    period, number = _period(condition.value), None if "," in condition.value else magnitude(condition.value)
    if number is None and period is None:
        raise InputError(f"{condition.typed!r} needs a number such as 6.5, or a date such as 2024-01-31.")
    holds, compared, neither = _ORDERS[condition.operator], [], {}
    for value, ids in column_values(view, condition.column).items():
        if period and (moment := _moment(value, period)):
            compared.append(ids if holds(moment, period) else [])
        elif number is not None and (size := magnitude(str(value))) is not None:
            compared.append(ids if holds(size, number) else [])
        elif period and _UNSETTLED_DATE.match(str(value)):
            raise InputError(
                f"{condition.typed!r} cannot order {value!r}, which is stored as text since its day or its month "
                "could come first. Load its file again with --date-order dmy or mdy."
            )
        else:
            neither[value] = ids
    kind = "date" if number is None or (period and condition.column == "date") else "number"
    if not compared:
        way_out = "name the file's with `load --date`" if condition.column == kind else "use = or !="
        raise UnknownValueError(
            f"{condition.typed!r} needs a {kind} in the column {condition.column}, and no document has one; {way_out}."
        )
    if neither:
        note("%r passes over values that are no %s, such as %r.", condition.typed, kind, next(iter(neither)))
    return frozenset().union(*compared)


def _period(text: str) -> str | None:
    """A year, month, day or moment as the start of ISO 8601 text, in UTC."""
    if _TYPED_DATE.fullmatch(text):
        with suppress(ValueError, OverflowError):
            if len(text) <= len("2024-01-31"):
                return date.fromisoformat(text + _EARLIEST[len(text) : 10]).isoformat()[: len(text)]
            moment = datetime.fromisoformat(text)
            return (moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment).isoformat()
    return None


def _moment(value: Any, period: str) -> str | None:
    """A stored date, cut to the precision of a period, so that the two compare as text."""
    if isinstance(value, str) and _STORED_DATE.fullmatch(value):
        return (value + _EARLIEST[len(value) :])[: len(period)]
    return None


def choices(typed: str) -> tuple[Choice, ...]:
    """`north,west` is two values. `Salt, Pepper` is one, and so is anything in quotes."""
    found, position = [], 0
    while position <= len(typed) and (value := _VALUE.match(typed, position)):
        if quoted := value["quoted"]:
            found.append(Choice(quoted[1:-1].replace(2 * quoted[0], quoted[0]), is_literal=True))
        else:
            found.append(Choice(value["bare"].strip()))
        position = value.end() + 1
    return tuple(found)


def in_quotes(value: str) -> str:
    """A value as a condition takes it literally."""
    return '"' + value.replace('"', '""') + '"'
