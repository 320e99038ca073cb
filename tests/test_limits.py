"""The stand-ins must refuse what Discord refuses, or no other test would notice it."""

import pytest

from tests.support.limits import form_faults, message_faults

MENU = {"type": 3, "custom_id": "menu"}


def faults_in_a_card(part):
    return list(message_faults({"components": [{"type": 17, "components": [part]}]}))


@pytest.mark.parametrize("content", ["", " \n"])
def test_an_empty_text_is_refused(content):
    assert faults_in_a_card({"type": 10, "content": content}) == ["an empty text"]


@pytest.mark.parametrize("menu", [MENU, MENU | {"options": []}])
def test_a_menu_with_no_options_is_refused_on_a_card_and_in_a_form(menu):
    assert faults_in_a_card({"type": 1, "components": [menu]}) == ["a menu with no options"]
    question = {"type": 18, "label": "Which?", "component": menu}
    form = {"title": "A form", "custom_id": "form", "components": [question]}
    assert list(form_faults(form)) == ["a menu with no options"]


def test_a_menu_of_users_needs_no_options():
    assert faults_in_a_card({"type": 1, "components": [{"type": 5, "custom_id": "who"}]}) == []
