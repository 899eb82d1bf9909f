"""What sets a group of documents apart."""

from functools import partial

import numpy as np
import pandas as pd

from graphwords.analytics.choices import LIMIT
from graphwords.analytics.columns import column_values, grouping, groups, headings
from graphwords.analytics.conditions import Where, parse
from graphwords.analytics.copies import equal_texts, on_both_sides, repeats
from graphwords.analytics.counts import counts_in, prepare_to_count
from graphwords.analytics.memo import reading_ahead
from graphwords.analytics.pairs import usual_wordings
from graphwords.analytics.rankings import best, named, relaxing
from graphwords.analytics.selection import Selection, held_out, selection_of
from graphwords.analytics.wording import counted
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.notes import note
from graphwords.statistics import SIGNIFICANCE, benjamini_hochberg, log_ratio, p_values, signed_g2
from graphwords.threads import together

FEWEST_DOCUMENTS = 5
COLUMNS = ("score", "documents", "against", "share", "against_share", "log_ratio", "q_value", "significant")


def compare(
    selection: Selection,
    against: Where = None,
    *,
    across: str | None = None,
    pairs: bool = False,
    min_documents: int | None = None,
    limit: int | None = LIMIT,
) -> pd.DataFrame:
    """The terms, or pairs, that more of a selection's documents hold than of the rest, or of `against`.

    `against` keeps the conditions on other columns. With `across`, each of a column's values is set against the others.
    """
    view = selection.view
    unit = "pairs" if pairs else "terms"
    replacing = parse(view, against)
    if across is not None:
        if replacing:
            raise InputError("--across sets each value against the others, so leave out --against.")
        return _across(view, selection, across, unit, min_documents, limit)
    if not selection.conditions:
        raise InputError("Say which documents to compare: --where product=router, --since DATE or --across COLUMN.")
    if replacing:
        replaced = {condition.column for condition in replacing}
        kept = [condition for condition in selection.conditions if condition.column not in replaced]
        group, others = two_groups(selection, selection_of(view, (*kept, *replacing)))
    else:
        group, others = two_groups(selection, selection_of(view, (), selection.with_test), is_rest=True)
    return _answer(view, best(keyness(view, group, others, unit, min_documents), limit), group, COLUMNS)


def two_groups(first: Selection, second: Selection, is_rest: bool = False) -> tuple[frozenset[str], frozenset[str]]:
    """The members of two selections, with a note. A document in both is left out of the larger."""
    with reading_ahead(first.view, prepare_to_count):
        group, others = first.members, second.members
    shared = group & others
    if len(group) > len(others):
        group -= shared
    else:
        others -= shared
    if not group:
        raise InputError(f"There is nothing to compare in {first.describe()}; widen --where.{first.left_out()}")
    if not others:
        raise InputError(f"{first.describe()} leave none to compare with; narrow --where, or change --against.")
    described = f"the other {len(others):,}" if is_rest else second.describe()
    note("From %s, against %s.%s", first.describe(), described, first.left_out())
    if shared and not is_rest:
        note("Left out of the larger group, for being in both: %s.", counted(len(shared)))
    return group, others


def _across(
    view: View, selection: Selection, across: str, unit: str, min_documents: int | None, limit: int | None
) -> pd.DataFrame:
    with reading_ahead(view, prepare_to_count, lambda view: column_values(view, grouping(view, across)[0])):
        everyone = selection.members
    parts = groups(view, across, everyone)
    contrasted = {value: ids for value, ids in parts.items() if ids != everyone}
    if not contrasted:
        raise InputError(f"The {selection.describe()} do not differ in {across}; choose another column for --across.")
    names = headings(across, parts, ("term", "group", *COLUMNS))
    selection.report()
    note("By %s: %s.", across, ", ".join(f"{value} {len(ids):,}" for value, ids in parts.items()))

    def rows_with(fewest: int) -> pd.DataFrame:
        return pd.concat(
            key_rows(view, ids, everyone, unit, fewest).assign(group=name) for name, ids in contrasted.items()
        )

    rows = relaxing(rows_with, FEWEST_DOCUMENTS, min_documents)
    report_significance(rows, unit)
    _report_copies(view, everyone)
    # The groups take turns, so that the largest does not fill the table.
    rows = pd.concat(best(rows[rows["group"] == value], limit) for value in contrasted)
    turns = rows.assign(turn=rows.groupby("group").cumcount()).reset_index(drop=True)
    rows = rows.iloc[sorted(turns.sort_values(["turn", "score"], ascending=[True, False]).index[:limit])]
    fewest = min([min_documents or FEWEST_DOCUMENTS, *(rows["documents"] + rows["against"])])
    for value, ids in parts.items():
        holding = counts_in(view, ids, unit, 1 if selection.with_test else fewest)["documents"]
        rows[names[value]] = holding.reindex(rows.index, fill_value=0).to_numpy() / len(ids)
    return _answer(view, rows, everyone, ("group", *COLUMNS, *names.values()))


def _answer(view: View, rows: pd.DataFrame, ids: frozenset[str], columns: tuple[str, ...]) -> pd.DataFrame:
    if rows.index.nlevels == 1:
        return named(view, rows, columns)
    answer = rows[list(columns)].reset_index(drop=True)
    answer.insert(0, "term", usual_wordings(view, rows.index, ids)["pair"])
    return answer


def keyness(
    view: View, group: frozenset[str], others: frozenset[str], unit: str, min_documents: int | None
) -> pd.DataFrame:
    """The terms or pairs that a larger share of `group` holds than of `others`, and a note on their significance."""
    both = group | others
    rows = relaxing(lambda fewest: key_rows(view, group, both, unit, fewest), FEWEST_DOCUMENTS, min_documents)
    report_significance(rows, unit)
    _report_copies(view, both)
    return rows


def key_rows(view: View, group: frozenset[str], both: frozenset[str], unit: str, fewest: int) -> pd.DataFrame:
    """A group against the rest of `both`. Everything in `fewest` documents is tested, whichever side it leans to.

    Counts and shares are of all documents. In the test, a long text counts once in each group that has it.
    """
    others = len(both) - len(group)
    stored_fewest = fewest if held_out(view).isdisjoint(both) else 1
    with reading_ahead(view, equal_texts):
        inside, overall = together(*(partial(counts_in, view, ids, unit, stored_fewest) for ids in (group, both)))
    overall = overall["documents"][overall["documents"] >= fewest]
    held = inside["documents"].reindex(overall.index, fill_value=0).to_numpy()
    against = overall.to_numpy() - held

    def holding(ids: frozenset[str]) -> np.ndarray | int:
        if not ids:
            return 0
        return counts_in(view, ids, unit, stored_fewest)["documents"].reindex(overall.index, fill_value=0).to_numpy()

    own, every, shared = repeats(view, group), repeats(view, both), on_both_sides(view, group, both)
    distinct = overall.to_numpy() - holding(every) + holding(shared)
    scores = signed_g2(held - holding(own), distinct, len(group) - len(own), len(both) - len(every) + len(shared))
    q = benjamini_hochberg(p_values(scores))
    shares, effect = (held / len(group), against / others), log_ratio(held, len(group), against, others)
    values = scores, held, against, *shares, effect, q, q <= SIGNIFICANCE
    return pd.DataFrame(dict(zip(COLUMNS, values, strict=True)), overall.index)[(scores > 0) & (shares[0] > shares[1])]


def report_significance(rows: pd.DataFrame, unit: str) -> None:
    noun = unit.removesuffix("s")
    if found := rows.index[rows["significant"]].nunique():
        note("Significant at a false discovery rate of %g: %s.", SIGNIFICANCE, counted(found, noun))
    elif len(rows):
        note("No %s is significant: chance alone could give these differences, so take them as leads.", noun)
    else:
        note("No %s is more common in these documents than in the others.", noun)


def _report_copies(view: View, ids: frozenset[str]) -> None:
    if copies := repeats(view, ids):
        note("Copies of a long text count once in scores and significance; %s repeat another.", counted(len(copies)))
