"""Which documents are tested, and which train for them."""

import logging
from datetime import UTC, date, datetime
from numbers import Integral
from typing import NamedTuple

import numpy as np
import polars as pl

from graphwords.classify.evaluation.dataset import Dataset, Split
from graphwords.errors import InputError

log = logging.getLogger("graphwords")
DEFAULT_FOLDS = 5
MOST_FOLDS = 100


class Protocol(NamedTuple):
    splits: list[Split]
    description: str
    is_stored_split: bool = False


def choose_protocol(
    documents: pl.DataFrame, dataset: Dataset, folds: int | None, test_from: str | date | None
) -> Protocol:
    """What was asked for, else the split column, else the fold column, else stratified folds."""
    if test_from is not None:
        if folds is not None:
            raise InputError("--test-from and --folds are two ways to choose the test documents; give one of them.")
        return _by_date(documents["date"], dataset, _moment(test_from))
    is_test = (documents["split"].cast(pl.String) == "test").fill_null(False).to_numpy()
    stored = dataset.split("test", np.flatnonzero(~is_test), np.flatnonzero(is_test))
    if is_test.any() and not len(stored.train):
        raise InputError("Every labelled document is in the test split, so none is left to learn from; check --split.")
    if folds is None and len(stored.test):
        return Protocol([stored], f"the test split, after training on {len(stored.train):,}", is_stored_split=True)
    if is_test.any():
        log.info("The %s documents of the test split stay out of the folds.", f"{is_test.sum():,}")
    elif folds is None and documents["split"].is_not_null().any():
        log.info("No row of the split column says 'test', so folds are used.")
    if folds is None and documents["fold"].is_not_null().any():
        return _by_column(documents["fold"].cast(pl.String).to_numpy()[stored.pool], dataset, stored.pool)
    return _stratified(dataset, stored.pool, DEFAULT_FOLDS if folds is None else folds)


def _stratified(dataset: Dataset, pool: np.ndarray, count: int) -> Protocol:
    if not isinstance(count, Integral) or not 2 <= count <= MOST_FOLDS:
        raise InputError(f"--folds must be a whole number from 2 to {MOST_FOLDS}, not {count!r}.")
    splits = dataset.folds(pool, count)
    if len(splits) < 2:
        raise InputError("The labelled texts are all the same, so none can be held out; check --text.")
    return Protocol(splits, f"{len(splits)} stratified folds")


def _by_column(folds: np.ndarray, dataset: Dataset, pool: np.ndarray) -> Protocol:
    names = sorted(set(folds[dataset.is_labelled[pool]]) - {None}, key=lambda name: (len(name), name))
    if not 2 <= len(names) <= MOST_FOLDS:
        raise InputError(
            f"The fold column parts the labelled documents into {len(names):,}, and it takes 2 to {MOST_FOLDS} folds; "
            "choose another with --fold, or give --folds."
        )
    splits = [dataset.split(name, pool[folds != name], pool[folds == name]) for name in names]
    return Protocol(splits, f"the {len(splits)} folds of the fold column")


def _by_date(dates: pl.Series, dataset: Dataset, start: datetime) -> Protocol:
    if dates.is_null().all():
        raise InputError("--test-from needs the documents' dates; name their column with --date.")
    moments = dates.cast(pl.Datetime("us"))
    before, after = ((side.arg_true().to_numpy().astype(np.int64)) for side in (moments < start, moments >= start))
    split, shown = dataset.split("test", before, after), str(start).removesuffix(" 00:00:00")
    if not len(split.train) or not len(split.test):
        raise InputError(
            f"No labelled document is dated {'from' if len(split.train) else 'before'} {shown}; give --test-from a "
            f"date between {dates.min()!s} and {dates.max()!s}."
        )
    if undated := dates.null_count():
        log.info("Documents with no date are left out: %s.", f"{undated:,}")
    return Protocol([split], f"those dated from {shown}, after training on {len(split.train):,} earlier ones")


def _moment(given: str | date) -> datetime:
    """In UTC with no zone, as the documents' dates are."""
    try:
        moment = datetime.fromisoformat(str(given))
    except ValueError:
        raise InputError(f"--test-from {given!r} is not a date; write it as 2024-01-31.") from None
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
