"""The rows behind each part of the page, and how the page writes a value."""

import base64
import io
import re
from collections.abc import Sequence
from typing import Any

import pandas as pd
from markupsafe import Markup, escape

from graphwords.cells import plain, write_csv
from graphwords.pages.report.subjects import Subject


class Table:
    """Rows with the `subjects` that their `documents` count, and the same as a CSV file inside a link."""

    def __init__(self, name: str, frame: pd.DataFrame, subjects: Sequence[Subject] = ()) -> None:
        self.name, self.columns, self.subjects = name, list(frame.columns), subjects
        self.rows = [list(map(plain, row)) for row in frame.itertuples(index=False)]

    @property
    def records(self) -> list[dict[str, Any]]:
        rows = zip(self.rows, self.subjects, strict=True)
        return [dict(zip(self.columns, row, strict=True), behind=subject) for row, subject in rows]

    @property
    def link(self) -> str:
        content = io.StringIO()
        write_csv(content, self.columns, self.rows)
        # Without the mark, Excel takes the file for the system's code page.
        return "data:text/csv;base64," + base64.b64encode(content.getvalue().encode("utf-8-sig")).decode()


def cell(value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
        case list():
            return "; ".join(map(cell, value))
    return "" if value is None else str(value)


def figure(value: float) -> str:
    """A mean, with as many decimals as those above and below it."""
    return f"{value:,.2f}" if 0.1 <= abs(value) < 100 or not value else cell(value)


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def with_code(sentence: str) -> Markup:
    """A note, with what stands in backticks set as code, and each date kept on one line."""
    text = re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(sentence)))
    return Markup(re.sub(r"\d{4}-\d\d-\d\d", r"<time>\g<0></time>", text))
