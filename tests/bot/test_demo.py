import pytest
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, open_demo


@pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH; install one, or set CHROMIUM")
def test_a_player_and_the_gm_use_the_demo_in_a_browser():
    with open_demo() as browser:
        browser.type("/wealth check", pdc=10)
        expect(browser.newest).to_contain_text("against PDC 10: found")
        browser.click("Pay exactly")
        expect(browser.newest).to_contain_text("+17 → +17 ($50,018.72)")
        browser.view_as("GM")
        browser.type("/cycle end")
        browser.click("End cycle 1")
        expect(browser.newest).to_contain_text("Cycle 1 has ended")
