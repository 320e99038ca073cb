"""Tapping through a panel, as someone on a phone does."""

from cogs.render.modals import question_in
from tests.support.limits import form_faults, nodes
from tests.support.table import Reply


class Tapper:
    """Holds one person's panel. `card` is the last thing that it posted beside itself."""

    def __init__(self, person):
        self.person = person
        self.screen = self.card = self.form = None
        self.taps = 0

    async def open(self, command="play", **options):
        self.screen = await self.person(command, **options)
        return self

    async def tap(self, label, on=None):
        """Press the first button that starts so, on the panel or else on a card.

        With no such button, take the menu's option that starts so, or the first of such a menu.
        """
        card = on or self.screen
        buttons = [each for each in card.controls if each.get("label", "").startswith(label)]
        if not buttons:
            return await self._tap_in_a_menu(label)
        exact = [each for each in buttons if each["label"] == label]
        return await self.press((exact or buttons)[0]["custom_id"], card)

    async def press(self, custom_id, card=None):
        card = card or self.screen
        return self._after(await self.person.member.click(card.message, custom_id=custom_id), card)

    async def choose(self, menu, *labels):
        """Pick options by the start of their labels, or hand SimCord's roles, channels or users."""
        control = self._menu(menu)
        values = [_value(control, label) for label in labels]
        return await self.select(control["custom_id"], values)

    def options(self, menu):
        return [each["label"] for each in self._menu(menu)["options"]]

    async def select(self, custom_id, values):
        message = self.screen.message
        return self._after(await self.person.member.select(message, values, custom_id=custom_id))

    @property
    def fields(self):
        """The open form's fields, by name."""
        parts = nodes(self.form.modal["components"])
        return {question_in(each["custom_id"]): each for each in parts if "custom_id" in each}

    async def submit(self, **typed):
        """Send the open form, with its defaults wherever nothing is given."""
        values = {name: _default(field) for name, field in self.fields.items()}
        values |= {name: _entered(self.fields[name], value) for name, value in typed.items()}
        values = {
            self.fields[name]["custom_id"]: value
            for name, value in values.items()
            if value not in (None, [])
        }
        return self._after(await self.person.member.submit_modal(self.form, values))

    async def _tap_in_a_menu(self, label):
        menus = [each for each in self.screen.controls if "options" in each]
        options = [(menu, option) for menu in menus for option in menu["options"]]
        fits = [pair for pair in options if pair[1]["label"].startswith(label)]
        fits += [pair for pair in options if pair[0].get("placeholder", "").startswith(label)]
        assert fits, f"no {label} on {self.screen}"
        menu, option = fits[0]
        return await self.select(menu["custom_id"], [option["value"]])

    def _menu(self, start):
        controls = self.screen.controls
        (menu,) = (each for each in controls if each.get("placeholder", "").startswith(start))
        return menu

    def _after(self, result, pressed=None):
        self.taps += 1
        self.form = result if result.modal else None
        if self.form:
            assert not list(form_faults(result.modal))
            return self
        shown = [result.response or (pressed or self.screen).message, *result.followups]
        for message in shown:
            reply = Reply.of(message)
            is_panel = reply.private and any(map(_opens_a_page, reply.controls))
            if is_panel:
                self.screen = reply
            else:
                self.card = reply
        return self

    def __contains__(self, text):
        return text in self.screen

    def __repr__(self):
        return repr(self.screen)


async def at_home(player, *labels):
    return await _follow(await Tapper(player).open(), labels)


async def at_desk(gm, *labels):
    return await _follow(await Tapper(gm).open("gm desk"), labels)


async def _follow(panel, labels):
    for label in labels:
        await panel.tap(label)
    return panel


def _opens_a_page(control):
    return control["custom_id"].startswith(("go:", "choose:", "then:"))


def _value(control, label):
    if "options" not in control:
        return label
    return next(each["value"] for each in control["options"] if each["label"].startswith(label))


def _default(field):
    if "options" in field:
        return [each["value"] for each in field["options"] if each.get("default")]
    return field.get("value", field.get("default"))


def _entered(field, value):
    if "options" not in field:
        return value
    return [_value(field, label) for label in ([value] if isinstance(value, str) else value)]


async def who_needs(gm):
    return await gm.click(await gm("gm roster"), "Who needs you")
