"""Take the pictures in docs/images, on the demo tickets: python -m tools.screenshots"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from graphwords import Corpus
from tests.pages.chromium import Guide, Tab, chromium
from tests.pages.samples import TICKET_COLUMNS, TICKETS

IMAGES = Path(__file__).parents[1] / "docs" / "images"
HIDDEN = ["please", "regards", "thanks", "says", "one", "two"]
_SETTLING = 3_000  # milliseconds, for Browser's layout


def save(name: str, screenshot: bytes) -> None:
    image = Image.open(io.BytesIO(screenshot)).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        IMAGES / f"{name}.png", optimize=True
    )


def shoot_guide(guide: Guide) -> None:
    for name, slide, inputs, button in (
        ("guide", "The collection's network", {}, "Map of the collection"),
        ("guide-label", "One label", {"label": "billing"}, "Its network"),
    ):
        guide.open(slide)
        if inputs:
            guide.set(**inputs)
        with guide.answer(guide.button(button)):
            guide.page.wait_for_timeout(_SETTLING)
            save(name, guide.page.screenshot())


def shoot_report(tab: Tab, report: Path) -> None:
    tab.page.goto(report.as_uri())
    tab.page.locator(".edge", has_text="login + loop").dispatch_event("click")
    save("report", tab.page.screenshot())
    for section in ("labels", "trends"):
        save(f"report-{section}", tab.page.locator(f"#{section}").screenshot())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        corpus, report = Corpus(Path(folder, "demo.db")), Path(folder, "report.html")
        try:
            corpus.load(TICKETS, **TICKET_COLUMNS)
            corpus.hide(HIDDEN)
            corpus.report(report, title="Support tickets")
            shoot_report(Tab(browser, height=1000), report)
            shoot_guide(Guide(browser, corpus.database.server, height=960))
        finally:
            corpus.stop()


if __name__ == "__main__":
    main()
