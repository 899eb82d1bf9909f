"""Scoring weighting schemes and classifiers beside TF-IDF, on the same held-out documents."""

from graphwords.classify.evaluation.result import Evaluation
from graphwords.classify.evaluation.run import evaluate

__all__ = ["Evaluation", "evaluate"]
