"""Forms as Discord's modals, and their submissions as answers."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ComponentType

from cogs.plumbing.controls import label_text, menu
from cogs.plumbing.layout import Component
from rules.core.forms import Answers, Form, Picking, Question, Ticking, Typing, Uploading

_LONGEST_TITLE = 45
_LONGEST_HINT = 100
_LONGEST_ON_ONE_LINE = 200


class Modal(discord.ui.Modal):
    """Carries a ready-made form. Its submission is routed by custom id, so nothing is stored."""

    def __init__(self, custom_id: str, title: str, components: list[Component]) -> None:
        super().__init__(title=label_text(title, _LONGEST_TITLE), custom_id=custom_id)
        self._components = components
        self.stop()

    def to_components(self) -> list[Component]:
        return self._components


def modal_for(custom_id: str, form: Form) -> Modal:
    fields = [labelled(each.label, each.hint, _field(each)) for each in form.questions]
    return Modal(custom_id, form.title, fields)


def labelled(label: str, hint: str, field: Component) -> Component:
    frame = {"type": ComponentType.label.value, "label": label_text(label, _LONGEST_TITLE)}
    if hint:
        frame["description"] = label_text(hint, _LONGEST_HINT)
    return frame | {"component": field}


def answers_in(submission: dict[str, Any]) -> Answers:
    entered = {field["custom_id"]: _entered(field) for field in _fields_in(submission)}
    return Answers(entered | mentions_in(submission))


def mentions_in(submission: dict[str, Any]) -> dict[str, Sequence[str]]:
    """Give what each picker of players holds, as mentions, which tell a role from a user."""
    roles = submission.get("resolved", {}).get("roles", {})

    def mention(value: str) -> str:
        return f"<@&{value}>" if value in roles else f"<@{value}>"

    return {
        field["custom_id"]: [mention(value) for value in _entered(field)]
        for field in _fields_in(submission)
        if field["type"] == ComponentType.mentionable_select.value
    }


def _fields_in(submission: dict[str, Any]) -> list[Component]:
    return [each["component"] for each in submission["components"] if "component" in each]


def _field(question: Question) -> Component:
    match question.takes:
        case Typing() as typing:
            return _text_box(question.name, typing)
        case Picking() as picking:
            return menu(question.name, "", picking)
        case Ticking(ticked):
            kind = ComponentType.checkbox.value
            return {"type": kind, "custom_id": question.name, "default": ticked}
        case Uploading():
            return {"type": ComponentType.file_upload.value, "custom_id": question.name}


def _text_box(name: str, typing: Typing) -> Component:
    is_long = typing.longest > _LONGEST_ON_ONE_LINE
    style = discord.TextStyle.paragraph if is_long else discord.TextStyle.short
    box = {
        "type": ComponentType.text_input.value,
        "custom_id": name,
        "style": style.value,
        "required": typing.required,
        "max_length": typing.longest,
    }
    if typing.text:
        box["value"] = typing.text[: typing.longest]
    if typing.example:
        box["placeholder"] = label_text(typing.example, _LONGEST_HINT)
    return box


def _entered(field: Component) -> Sequence[str]:
    if "values" in field:
        return list(field["values"])
    value = field.get("value")
    return [str(value)] if value else []
