"""Take the guide's pictures in docs/images, on the demo tickets: python -m tools.guide.screenshots"""

import tempfile
from pathlib import Path

from graphwords import Corpus
from tests.pages.chromium import Guide, chromium
from tests.pages.samples import TICKET_COLUMNS, TICKETS
from tools.screenshots import save

_SETTLING = 4_000  # milliseconds, for Browser's layout
_PICTURES = {
    "guide": ("The network", "Map of the topics", {}),
    "guide-passages": ("One term", "Its passages", {"term": "login loop"}),
    "guide-label": ("One label", "Its network", {"label": "billing"}),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        corpus = Corpus(Path(folder, "demo.db"))
        try:
            corpus.load(TICKETS, **TICKET_COLUMNS)
            corpus.dashboard()
            guide = Guide(browser, corpus.database.server, width=1366, height=768)
            for name, (slide, button, boxes) in _PICTURES.items():
                guide.open(slide)
                guide.press(button, **boxes)
                guide.page.wait_for_timeout(_SETTLING)
                save(name, guide.page.screenshot())
        finally:
            corpus.stop()


if __name__ == "__main__":
    main()
