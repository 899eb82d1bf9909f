"""Whether the graph helped, in words."""

from graphwords.classify.evaluation.candidates import BIGRAMS, MAJORITY, Candidate
from graphwords.classify.evaluation.metrics import Outcome, compare

SIGNIFICANCE = 0.05
_FEW_DOCUMENTS = 100


def verdict(outcomes: dict[Candidate, Outcome], baselines: dict[Candidate, Candidate]) -> str:
    """The best graph row against its baseline. The best of many is partly luck, so p is multiplied by their number."""
    tried = [row for row in outcomes if row.uses_graph and baselines[row] != row]
    if not tried:
        return "No graph was compared with the baseline; add one, such as --scheme tw-icw-lw or --classifier fused."

    def accuracy(row: Candidate) -> float:
        return float(outcomes[row].right.mean())

    def beats(row: Candidate, other: Candidate, tries: int) -> bool:
        test = compare(outcomes[row].right, outcomes[other].right)
        return test["difference"] > 0 and test["p_value"] * tries < SIGNIFICANCE

    best = max(tried, key=accuracy)
    baseline, tested = baselines[best], len(outcomes[best].right)
    is_better, is_worse = beats(best, baseline, len(tried)), beats(baseline, best, 1)
    plain = max((row for row in outcomes if not row.uses_graph), key=accuracy)
    p_value = compare(outcomes[best].right, outcomes[baseline].right)["p_value"]
    evidence = _p(p_value)
    if len(tried) > 1 and accuracy(best) > accuracy(baseline):
        evidence = f"{_p(min(1, p_value * len(tried)))} after allowing for {len(tried)} tries"
    subject = describe(best) + (f", the best of {len(tried)} graph rows," if len(tried) > 1 else "")
    facts = f"{subject} is right on {accuracy(best):.1%} and {describe(baseline)} on {accuracy(baseline):.1%}"
    facts += f" ({evidence})"
    if baseline.uses_graph:
        finding = "Better than" if is_better else "Worse than" if is_worse else "No clear difference from"
        text = f"{finding} the baseline: {facts}."
    elif is_better and beats(best, plain, len(tried)):
        text = f"The graph helped: {facts}."
    elif is_better:
        text = (
            f"The graph beat the baseline, but not clearly every model without a graph: {facts}, "
            f"while {describe(plain)} gets {accuracy(plain):.1%}."
        )
    else:
        text = f"The graph {'did not help' if is_worse else 'made no clear difference'}: {facts}."
    if tested < _FEW_DOCUMENTS:
        return f"{text} With only {tested} tested, even a large difference can be chance."
    if not any(beats(row, MAJORITY, len(outcomes) - 1) for row in outcomes):
        return f"{text} No row is clearly better than always giving the commonest label."
    return text


def describe(row: Candidate) -> str:
    if row in (MAJORITY, BIGRAMS):
        return "the commonest label" if row == MAJORITY else "1-2-gram TF-IDF"
    name = row.scheme + (f" by {row.centrality}" if row.centrality not in (None, "degree", "rw") else "")
    name = "the fused classifier" if row.classifier == "fused" else f"{name} with {row.classifier}"
    return f"{name} at window {row.window}" if row.window else name


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.2g}"
