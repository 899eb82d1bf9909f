"""Driving Chromium through the report and Neo4j Browser, for the tests and the screenshots."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

PATIENCE = 90_000  # milliseconds
expect.set_options(timeout=PATIENCE)


@contextmanager
def chromium():
    """The system's Chromium, or else Playwright's own."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


class Tab:
    """A page that notes its console's errors, and stops and notes each call to another host."""

    def __init__(self, browser, width=1280, height=900, **options):
        self.page = browser.new_page(viewport={"width": width, "height": height}, **options)
        self.errors, self.outside = [], []
        self.page.set_default_timeout(PATIENCE)
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("dialog", lambda dialog: (self.errors.append(f"dialog: {dialog.message}"), dialog.dismiss()))
        self.page.route(lambda url: urlsplit(url).hostname not in (None, "localhost"), self._stop)

    def _stop(self, route):
        self.outside.append(route.request.url)
        route.abort()


class Guide(Tab):
    """Neo4j Browser, logged in to a managed server."""

    def __init__(self, browser, server, **options):
        super().__init__(browser, **options)
        self.page.goto(server.browser_url)
        self.page.get_by_test_id("password").fill(server.password)
        self.page.get_by_test_id("connect").click()
        self.slide = self.page.locator(".graphwords")
        self.frames = self.page.get_by_test_id("frame")
        self.page.locator("[data-note]").wait_for()

    @property
    def title(self):
        return self.slide.locator("h3").text_content()

    def turn(self, way="next"):
        """Go to the next or previous slide; false at the end."""
        arrow = self.frames.filter(has=self.slide).locator(f".{way}-slide:not(.rounded)")
        if arrow.is_disabled():
            return False
        before = self.title
        arrow.dispatch_event("click")
        expect(self.slide.locator("h3")).not_to_have_text(before)
        return True

    def open(self, title):
        self.slide.locator("nav").get_by_text(title, exact=True).dispatch_event("click")
        expect(self.slide.locator("h3")).to_have_text(title)

    def button(self, title):
        return self.slide.locator(f'button:text-is("{title}")')

    def box(self, name):
        return self.slide.locator(f'[name="{name}"]')

    def answer(self, action):
        """Do something that runs one of the guide's statements, and give its frame once that is filled."""
        self.frames.evaluate_all("frames => frames.forEach(frame => frame.dataset.old = '')")
        action()
        frame = self.page.locator('[data-testid="frame"]:not([data-old])')
        frame.locator('[data-note], [data-testid="cypherFrameErrorMessage"]').first.wait_for(state="attached")
        assert not frame.get_by_test_id("cypherFrameErrorMessage").count(), frame.inner_text()
        frame.locator("g.node, tbody tr").first.wait_for(state="attached")
        return frame

    def fill(self, **boxes):
        for name, text in boxes.items():
            self.box(name).select_option(text) if name == "every" else self.box(name).fill(text)

    def press(self, title, **boxes):
        self.fill(**boxes)
        return self.answer(lambda: self.button(title).dispatch_event("click"))

    def drop(self, path):
        """Drop a file on the page."""
        files = self.page.evaluate_handle(
            """([name, bytes]) => {
                const files = new DataTransfer();
                files.items.add(new File([new Uint8Array(bytes)], name));
                return files;
            }""",
            [path.name, list(path.read_bytes())],
        )
        self.page.locator(".filedrop").dispatch_event("drop", {"dataTransfer": files})
