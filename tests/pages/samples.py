"""Corpora for the pages."""

from pathlib import Path

import pandas as pd

import graphwords

TICKETS = Path(graphwords.__file__).parent / "demo" / "tickets.csv"
TICKET_COLUMNS = {"text": ["subject", "body"], "label": "queue"}

SCRIPT = "</script><script>alert(1)</script>"
AWKWARD_TERMS = [
    "=cmd()",
    SCRIPT,
    "o'clock",
    '"quoted"',
    "`tick`",
    "<img/src=x/onerror=alert(1)>",
    "a&amp;b",
    "{{7*7}}",
]
AWKWARD_LABELS = ["=sum(a1)", "<script>alert('label')</script> `x` \"y\""]
AWKWARD_VALUES = ["$(touch x); `y`", "1,5", "(none)", '<18 "it\'s"', None]
WHOLE_WORDS = {"token_pattern": r"[^ ]+"}


def scored_tickets():
    """The demo tickets with a made-up score, which is low for one queue and missing now and then."""
    tickets = pd.read_csv(TICKETS)
    scores = (tickets.index % 3 + 3 - 2 * (tickets["queue"] == "billing")).astype("Int64")
    return tickets.assign(score=scores.mask(tickets.index % 7 == 0))


def awkward_columns():
    """Two themes, each with a label, whose every word could be taken for code."""
    themes = [" ".join(AWKWARD_TERMS[:4]), " ".join(AWKWARD_TERMS[4:])]
    return {
        "id": [f"=<b>{row}" for row in range(24)],
        "text": [f"{themes[row % 2]} filler{row}" for row in range(24)],
        "label": [AWKWARD_LABELS[row % 2] for row in range(24)],
        "shop": [AWKWARD_VALUES[row % 5] for row in range(24)],
        "date": [f"2024-01-{row + 1:02}" for row in range(24)],
    }
