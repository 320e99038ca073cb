"""The demo, as a person uses it: in a browser."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)


class Browser:
    def __init__(self, page):
        self.page = page

    @property
    def newest(self):
        return self.channel.locator("> *").last

    @property
    def channel(self):
        return self.page.locator("#channel-message-list")

    def view_as(self, name):
        self.page.get_by_label("Viewing as").select_option(label=name)
        self._wait_until_idle()

    def type(self, command, **options):
        box = self.page.locator("#channel-composer-input")
        box.fill(command)
        self.page.get_by_role("option").filter(has_text=command).first.click()
        for name, value in options.items():
            self._fill(name, str(value))
        self.page.locator("#channel-composer button[type=submit]:visible").click()
        expect(box).to_be_visible(timeout=20_000)
        self._wait_until_idle()

    def click(self, label):
        self.channel.get_by_role("button", name=label).last.click()
        self._wait_until_idle()

    def choose(self, menu, option):
        self.channel.locator(".select-trigger").filter(has_text=menu).last.click()
        self.page.get_by_role("option").filter(has_text=option).last.click()
        self._wait_until_idle()

    def submit(self, **typed):
        """Send the open form. Each field is named by a word of its label."""
        form = self.page.get_by_role("dialog")
        for word, value in typed.items():
            form.get_by_role("textbox", name=word).fill(value)
        form.get_by_role("button", name="Submit").click()
        expect(form).to_be_hidden(timeout=20_000)
        self._wait_until_idle()

    def _fill(self, name, value):
        field = self.page.locator(f".command-option-input[data-option={name}]")
        if not field.count():
            offered = self.page.locator(f"[role=option][data-value={name}]:visible")
            if not offered.count():
                self.page.get_by_text(re.compile(r"^\+\d+ (options?|more)$")).click()
            offered.click()
        field.fill(value)

    def _wait_until_idle(self):
        self.page.wait_for_timeout(200)
        expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")


@contextmanager
def open_demo(width=1000, height=900, command=(sys.executable, "-m", "bot")):
    with subprocess.Popen([*command, "demo"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = demo.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM)
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(address)
                yield Browser(page)
        finally:
            demo.terminate()
    assert demo.returncode == 0
