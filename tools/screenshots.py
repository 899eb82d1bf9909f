"""Take the report's pictures in docs/images, on the demo tickets: python -m tools.screenshots"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from graphwords import Corpus
from tests.pages.chromium import Tab, chromium
from tests.pages.samples import TICKET_COLUMNS, TICKETS

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def save(name: str, screenshot: bytes) -> None:
    image = Image.open(io.BytesIO(screenshot)).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        IMAGES / f"{name}.png", optimize=True
    )


def shoot_report(tab: Tab, report: Path) -> None:
    tab.page.goto(report.as_uri())
    save("report", tab.page.screenshot())
    for name, section, count in (
        ("across", "#across", ".heat .sure button"),
        ("network", "#network", ".edge:has-text('login + loop')"),
    ):
        tab.page.locator(count).first.dispatch_event("click")
        tab.page.locator(section).evaluate("section => section.scrollIntoView()")
        save(f"report-{name}", tab.page.screenshot())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        corpus, report = Corpus(Path(folder, "demo.db")), Path(folder, "report.html")
        try:
            corpus.load(TICKETS, **TICKET_COLUMNS)
            corpus.report(report, title="Support tickets", across="product")
            shoot_report(Tab(browser, 1366, 820), report)
        finally:
            corpus.stop()


if __name__ == "__main__":
    main()
