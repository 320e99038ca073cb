import pytest
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, open_demo

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="no Chromium on PATH; install one, or set CHROMIUM"
)


def test_a_newcomer_on_a_phone_taps_from_no_character_to_a_purchase():
    with open_demo(width=390, height=844) as browser:
        browser.view_as("Newcomer")
        expect(browser.newest.get_by_role("button", name="Make a character")).to_be_in_viewport()
        browser.click("Make a character")
        browser.submit(name="Tess")
        browser.click("Set up")
        browser.click("Confirm")
        browser.click("Set up Profession")
        browser.submit(ranks="4")
        browser.click("Shop")
        browser.choose("Enter a shop", "Harbour Outfitters")
        browser.choose("Open one to buy", "Hot pie")
        browser.click("Buy for $4.00")
        expect(browser.channel).to_contain_text("Tess bought Hot pie at Harbour Outfitters")
        browser.click("Back")
        browser.click("Back")
        expect(browser.channel).to_contain_text("Owns Hot pie")


def test_a_player_and_the_gm_use_the_demo_in_a_browser():
    with open_demo() as browser:
        browser.type("/wealth check", pdc=10)
        expect(browser.newest).to_contain_text("needed 10")
        browser.click("Pay exactly")
        expect(browser.newest).to_contain_text("$100.00 · paid exactly")
        browser.view_as("GM")
        browser.choose("More…", "Settings")
        browser.click("Games")
        browser.choose("Turn on a game", "Resources")
        browser.type("/cycle end")
        browser.click("End cycle 1")
        expect(browser.newest).to_contain_text("Cycle 1 has ended")
        browser.view_as("Ben")
        browser.type("/play")
        browser.choose("More…", "Resources")
        expect(browser.channel).to_contain_text("Buying skill +17")
