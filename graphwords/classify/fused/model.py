"""A fitted model: its members, and their shares in a score that is a calibrated logit."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

import numpy as np
from scipy import sparse
from scipy.special import expit, log_expit, log_softmax, softmax

from graphwords.classify.encoding import Encoding
from graphwords.classify.folds import copies, spread
from graphwords.classify.fused.evidence import Batch, Evidence, FeatureSpace
from graphwords.classify.fused.linear import Task
from graphwords.classify.fused.members import CharacterSvm, Member, member_kinds
from graphwords.classify.fused.targets import Importance
from graphwords.graph.groups import Groups
from graphwords.graph.matrices import TextGraphs
from graphwords.graph.weights import Weighting
from graphwords.meaning import load_encoder
from graphwords.settings import Settings
from graphwords.threads import chunks, map_threads, together

_USUAL_SCALE = 1.5
# With few examples a label, folds say little, and meaning knows more than the words can learn.
_SHARES_IF_FEW, _MANY_EXAMPLES = np.array([0.1, 0.4, 0.03, 0.5, 3.5, 1]), 100
# How firmly each kind of parameter is held to its usual value; this decides where few texts were held out.
_HOLD_SHARES, _HOLD_SCALE, _HOLD_SHIFT, _HOLD_INTERCEPTS = 5.0, 2.0, 0.5, 4.0
Result = TypeVar("Result")
_FOLDS = 5
_FEWEST_TO_HOLD_OUT, _ENOUGH_HELD_OUT, _MOST_HELD_OUT = 30, 2_000, 4_000
_PART_TOKENS = 200_000


@dataclass(frozen=True)
class Blend:
    """logit = sum of share x member's score + the output's intercept."""

    shares: np.ndarray
    intercepts: np.ndarray

    @classmethod
    def fit(
        cls,
        scores: np.ndarray,
        truth: np.ndarray,
        weights: np.ndarray,
        usual: np.ndarray,
        units: np.ndarray,
        exclusive: bool,
    ) -> "Blend":
        """Minimise the weighted log loss of members x texts x outputs, of which there may be no text.

        Shares are held near the `usual` ones, in their `units`; one whose usual share is 0 stays 0. With `exclusive`
        the loss is softmax's, else each output's own.
        """
        from scipy.optimize import minimize

        members, steps, by_text = len(scores), (usual > 0) * units, weights[:, None]
        centre = np.concatenate([[np.log(_USUAL_SCALE), 0], usual / units, np.zeros(truth.shape[1])])
        holds = np.repeat([_HOLD_SCALE, _HOLD_SHIFT, _HOLD_SHARES, _HOLD_INTERCEPTS], [1, 1, members, truth.shape[1]])

        def unpack(point: np.ndarray) -> Blend:
            return cls(np.exp(point[0]) * steps * point[2 : 2 + members], point[1] + point[2 + members :])

        def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
            blend = unpack(point)
            logits = blend.logits(scores)
            if exclusive:
                logs = log_softmax(logits, axis=1)
                value, errors = -(by_text * logs)[truth].sum(), by_text * (np.exp(logs) - truth)
            else:
                # One exponential serves both the loss and its slope, which is quicker than logaddexp and expit.
                odds = np.exp(-np.abs(logits))
                value = (by_text * (np.maximum(logits, 0) + np.log(1 + odds) - logits * truth)).sum()
                errors = by_text * (np.where(logits > 0, 1, odds) / (1 + odds) - truth)
            by_share = np.einsum("mto,to->m", scores, errors)
            by_point = np.exp(point[0]) * steps * by_share
            gradient = np.concatenate([[blend.shares @ by_share, errors.sum()], by_point, errors.sum(axis=0)])
            return value + holds @ (point - centre) ** 2, gradient + 2 * holds * (point - centre)

        bounds = [(-5, 5), (None, None), *[(0, None)] * members, *[(None, None)] * truth.shape[1]]
        options = {"maxiter": 100, "ftol": 1e-6}
        return unpack(minimize(loss, centre, jac=True, method="L-BFGS-B", bounds=bounds, options=options).x)

    def logits(self, scores: Iterable[np.ndarray]) -> np.ndarray:
        # Member by member and not by BLAS, whose rounding depends on how many texts there are.
        return sum((share * score for share, score in zip(self.shares, scores, strict=True)), self.intercepts)


@dataclass(frozen=True)
class FusedModel:
    """Scores texts for labels that are numbered from 0. `thresholds` is None where a text has exactly one label."""

    space: FeatureSpace
    members: list[Member]
    blend: Blend
    thresholds: np.ndarray | None

    @classmethod
    def fit(
        cls,
        texts: list[str],
        marks: sparse.csr_matrix,
        importance: Importance,
        several: bool,
        settings: Settings,
        C: float,
        n_jobs: int | None,
        encoding: Encoding | None = None,
    ) -> "FusedModel":
        """`marks` is texts x labels. Folds are held out, one after another, until the blend has enough texts."""
        space, tokens, evidence = FeatureSpace.fit(texts, marks.shape[1], settings, n_jobs)
        if encoding:
            # By name where there is one, since a loaded model cannot be pickled.
            is_named = encoding.encoder is None or isinstance(encoding.encoder, (str, os.PathLike))
            space.encoder = load_encoder(encoding.encoder).name if is_named else encoding.encoder
            evidence = replace(evidence, meanings=encoding.vectors(texts, settings))
        kinds = member_kinds(space)
        outputs = range(marks.shape[1] == 2 and not several, marks.shape[1])

        def members_of(rows: np.ndarray) -> list[Member]:
            by_label = marks[rows].tocsc()
            labels = Groups(by_label.indices.astype(np.int64), by_label.indptr.astype(np.int64))
            label_graphs = Groups(rows[labels.members], np.unique(labels.offsets))
            columns = TextGraphs(tokens, settings, n_jobs).columns(Weighting("tw-icw-lw"), rows, label_graphs)
            factors = np.bincount(columns.terms, columns.factors, len(tokens.terms))
            task = Task(labels, outputs, C, n_jobs, importance.texts[rows], factors, space.fewest_holders)
            seen = evidence if len(rows) == len(texts) else evidence.take(rows)
            return [kind.fit(seen, task) for kind in kinds]

        def blend_of_folds() -> Blend:
            splits = [split for split in _splits(texts, marks) if np.diff(evidence.degrees.indptr)[split[0]].any()]
            by_fold = [_scores(members_of(training), evidence.take(rows)) for training, rows in splits]
            scores = np.hstack([np.zeros((len(usual), 0, len(outputs))), *by_fold])
            held_out = np.concatenate([np.zeros(0, int), *(rows for _, rows in splits)])
            truth = marks[held_out].toarray()[:, outputs.start :]
            return Blend.fit(scores, truth, importance.texts[held_out], usual, units, len(outputs) > 1 and not several)

        usual = _usual_shares(space, marks.nnz / marks.shape[1])
        units = np.concatenate([kind.share_units for kind in kinds])
        # Side by side, so that the steps of each that take one thread leave no core idle.
        blend, members = together(blend_of_folds, lambda: members_of(np.arange(len(texts))), n_jobs=n_jobs)
        shifts = np.diff(importance.log_odds) if outputs.start else importance.log_odds
        blend = replace(blend, intercepts=blend.intercepts + shifts)
        thresholds = _thresholds(np.bincount(marks.indices, minlength=marks.shape[1])) if several else None
        return cls(space, members, blend, thresholds)

    @property
    def is_binary(self) -> bool:
        """Whether there are two exclusive labels, and so one output: the second label's."""
        return len(self.blend.intercepts) == 1

    def map_parts(
        self,
        function: Callable[[Batch], Result],
        texts: list[str],
        n_jobs: int | None,
        meanings: np.ndarray | None = None,
    ) -> list[Result]:
        """`function` of consecutive parts of the texts, on threads."""
        batch = self.space.encode(texts, n_jobs, meanings)
        # A text also takes room for its scores.
        sizes = batch.tokens.offsets + np.arange(len(texts) + 1) * len(self.blend.intercepts)
        return map_threads(lambda span: function(batch.part(*span)), chunks(sizes, _PART_TOKENS), n_jobs)

    def logits_of(self, texts: list[str], n_jobs: int | None, meanings: np.ndarray | None = None) -> np.ndarray:
        parts = self.map_parts(lambda batch: self.logits(self.space.evidence(batch)), texts, n_jobs, meanings)
        return np.concatenate(parts)

    def logits(self, evidence: Evidence) -> np.ndarray:
        """Texts x outputs."""
        return self.blend.logits(_scores(self.members, evidence))

    def probabilities(self, logits: np.ndarray) -> np.ndarray:
        """Texts x labels."""
        if self.is_binary:
            return expit(np.hstack([-logits, logits]))
        return softmax(logits, axis=1) if self.thresholds is None else expit(logits)

    def log_probabilities(self, logits: np.ndarray) -> np.ndarray:
        """Finite even where a probability rounds to 0."""
        if self.is_binary:
            return log_expit(np.hstack([-logits, logits]))
        return log_softmax(logits, axis=1) if self.thresholds is None else log_expit(logits)


def _usual_shares(space: FeatureSpace, examples: float) -> np.ndarray:
    """What the blend starts from, with so many examples a label. A member with no features has 0."""
    kinds = member_kinds(space)
    shares = np.concatenate([kind.usual_shares for kind in kinds])
    if space.encoder is not None:
        shares += (_SHARES_IF_FEW - shares) / (1 + examples / _MANY_EXAMPLES)
    return shares * [kind is not CharacterSvm or len(space.grams) > 0 for kind in kinds for _ in kind.usual_shares]


def _scores(members: list[Member], evidence: Evidence) -> np.ndarray:
    """Scores x texts x outputs."""
    return np.stack([scores for member in members for scores in member.scores(evidence)])


def _splits(texts: list[str], marks: sparse.csr_matrix) -> list[tuple[np.ndarray, np.ndarray]]:
    """Training rows and held-out rows. A row whose label the training rows lack says nothing, and is not scored."""
    groups = copies(texts)
    if len(groups) < _FEWEST_TO_HOLD_OUT:
        return []
    starts, labels = marks.indptr.tolist(), marks.indices.tolist()
    fold_of = spread(groups, [labels[start:end] for start, end in pairwise(starts)], _FOLDS)
    splits, wanted = [], _ENOUGH_HELD_OUT
    for fold in range(_FOLDS):
        training = np.flatnonzero(fold_of != fold)
        lacking = np.bincount(marks[training].indices, minlength=marks.shape[1]) == 0
        held_out = np.flatnonzero((fold_of == fold) & ~(marks @ lacking))
        if wanted > 0 and len(held_out):
            splits.append((training, np.random.default_rng(0).permutation(held_out)[:_MOST_HELD_OUT]))
            wanted -= len(held_out)
    return splits


def _thresholds(sizes: np.ndarray) -> np.ndarray:
    """F1 peaks where the threshold is half the F1 within reach (Lipton et al., 2014); few examples reach less."""
    return 0.5 - 0.3 / (1 + sizes / 20)
