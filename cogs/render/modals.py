"""Forms as Discord's modals, and their submissions as answers."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ComponentType, ui

from cogs.render.addresses import new_opening
from cogs.render.controls import label_text, menu
from cogs.render.layout import Component
from cogs.ui.forms import Answers, Form, Picking, Question, Ticking, Typing, Uploading
from cogs.ui.pages import short_id

_LONGEST_TITLE = 45
_LONGEST_HINT = 100
_LONGEST_ON_ONE_LINE = 200
_NOTE = "="


def modal_for(custom_id: str, form: Form, current: Form | None = None) -> ui.Modal:
    """Each field's id notes what it holds in `current`, so that even a restart cannot lose that."""
    notes = {each.name: _note(each.opens_with) for each in current.questions} if current else {}
    modal = ui.Modal(title=label_text(form.title, _LONGEST_TITLE), custom_id=new_opening(custom_id))
    for question in form.questions:
        modal.add_item(_labelled(question, question.name + notes.get(question.name, "")))
    modal.stop()  # Its submission is routed by custom id, and discord.py keeps no stopped modal.
    return modal


def answers_in(submission: dict[str, Any]) -> Answers:
    entered = {}
    untouched = []
    for field in _fields_in(submission):
        name = question_in(field["custom_id"])
        entered[name] = _entered(field)
        if field["custom_id"] == name + _note(entered[name]):
            untouched.append(name)
    return Answers(entered | mentions_in(submission), untouched)


def question_in(field_id: str) -> str:
    return field_id.partition(_NOTE)[0]


def _note(values: Sequence[str]) -> str:
    return _NOTE + short_id("\n".join(sorted(each.strip() for each in values)))


def mentions_in(submission: dict[str, Any]) -> dict[str, Sequence[str]]:
    """Give what each picker of players holds, as mentions, which tell a role from a user."""
    roles = submission.get("resolved", {}).get("roles", {})

    def mention(value: str) -> str:
        return f"<@&{value}>" if value in roles else f"<@{value}>"

    return {
        question_in(field["custom_id"]): [mention(value) for value in _entered(field)]
        for field in _fields_in(submission)
        if field["type"] == ComponentType.mentionable_select.value
    }


def _fields_in(submission: dict[str, Any]) -> list[dict[str, Any]]:
    return [each["component"] for each in submission["components"] if "component" in each]


def _labelled(question: Question, custom_id: str) -> Component:
    return ui.Label(
        text=label_text(question.label, _LONGEST_TITLE),
        description=label_text(question.hint, _LONGEST_HINT) or None,
        component=_field(question, custom_id),
    )


def _field(question: Question, custom_id: str) -> Component:
    match question.takes:
        case Typing() as typing:
            return _text_box(custom_id, typing)
        case Picking() as picking:
            return menu(custom_id, "", picking)
        case Ticking(ticked):
            return ui.Checkbox(custom_id=custom_id, default=ticked)
        case Uploading():
            return ui.FileUpload(custom_id=custom_id, min_values=1, max_values=1)


def _text_box(custom_id: str, typing: Typing) -> Component:
    is_long = typing.longest > _LONGEST_ON_ONE_LINE
    return ui.TextInput(
        custom_id=custom_id,
        style=discord.TextStyle.paragraph if is_long else discord.TextStyle.short,
        required=typing.required,
        max_length=typing.longest,
        default=typing.text[: typing.longest] or None,
        placeholder=label_text(typing.example, _LONGEST_HINT) or None,
    )


def _entered(field: dict[str, Any]) -> Sequence[str]:
    if "values" in field:
        return list(field["values"])
    value = field.get("value")
    return [str(value)] if value else []
