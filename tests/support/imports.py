"""Reading a file as `/gm import` first does, and working through its preview."""

from data.files.spreadsheets import read_grids
from rules.imports.reading import interpret
from rules.imports.table import Choices
from tests.support.desk import Desk
from tests.support.table import Reply


def read_table(content, holds=None):
    return interpret(Desk().books, read_grids(content)[0], Choices(holds=holds or ""), 1).table


class Preview:
    """A GM's import, worked through its menus. `card` is what they now see."""

    def __init__(self, gm):
        self.gm = gm
        self.card = self.form = None

    async def of(self, content, name="table.csv"):
        self.card = await self.gm.imports(content, name)
        return self

    async def choose(self, menu, label):
        """Pick an option by the start of its label, from whichever such menu has it."""
        control, option = next(
            (control, option)
            for control in self.card.controls
            if "options" in control and control["placeholder"].startswith(menu)
            for option in control["options"]
            if option["label"].startswith(label)
        )
        select = self.gm.member.select
        self._after(
            await select(self.card.message, [option["value"]], custom_id=control["custom_id"])
        )

    async def read_column(self, title, meaning):
        await self.choose("Change a column", title)
        await self.choose("", meaning)

    async def submit(self, **values):
        self._after(await self.gm.member.submit_modal(self.form, values))

    async def accept(self):
        done = await self.gm.click(self.card, "Import")
        assert done.entry, done
        return done

    def _after(self, result):
        if result.modal:
            self.form = result
        else:
            self.card = Reply(result, self.card.message)

    def __contains__(self, text):
        return text in self.card

    def __repr__(self):
        return repr(self.card)
