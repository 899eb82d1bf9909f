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
        self.slide.wait_for()

    @property
    def title(self):
        return self.slide.locator("h3").evaluate("heading => heading.firstChild.textContent")

    def turn(self, way="nextSlide"):
        """Go to the next slide; false at the end."""
        arrow = self.frames.filter(has=self.slide).get_by_test_id(way).first
        if not arrow.count() or arrow.is_disabled():
            return False
        before = self.slide.locator("h3").text_content()
        arrow.dispatch_event("click")
        expect(self.slide.locator("h3")).not_to_have_text(before)
        return True

    def open(self, title):
        for way in ("nextSlide", "previousSlide"):
            while self.title != title and self.turn(way):
                pass
        assert self.title == title

    def button(self, title):
        return self.slide.locator(f'pre[data-title="{title}"]')

    def type(self, name, text):
        field = self.slide.locator(f'input[value-for="{name}"]')
        field.fill(text)
        field.press("End")  # Browser copies the text when a key comes up.

    @contextmanager
    def answer(self, button):
        """Press a button; gives the frame that opens, once it is done, and then closes it."""
        before = self.frames.count()
        button.locator("i").dispatch_event("click")
        expect(self.frames).to_have_count(before + 1)
        frame = self.frames.filter(has_not=self.slide).first
        if "setting" not in button.get_attribute("class"):
            frame.get_by_test_id("frame-loaded-contents").wait_for()
        elif frame.get_by_test_id("multi-statement-list").count():
            expect(frame.get_by_title("Status: success")).to_have_count(2)
        yield frame
        frame.get_by_title("Close").first.dispatch_event("click")
        expect(self.frames).to_have_count(before)

    def set(self, button=None, **inputs):
        for name, text in inputs.items():
            self.type(name, text)
        with self.answer(button or self.button("Set")) as frame:
            assert "ERROR" not in frame.inner_text()
