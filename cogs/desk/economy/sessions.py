"""/session, and the desk's form for one."""

from cogs.desk.characters.picking import ask_who_alone, character_ids_given
from cogs.dispatch import Context, GroupCog, may_be_secret, slash
from cogs.options.suggestions import CharacterList
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.pages import DeskForm, Do, View
from rules.economy.lots import inventories_on
from rules.economy.money import currencies_on
from rules.house.rewards.sessions import EACH, LONGEST_TITLE, LOOT, SHARED, LogSession

_LONGEST_LIST = 200
"""A longer box has several lines, and five of those would not fit on a phone."""


class SessionCog(GroupCog, group_name="session", group_description="A GM's log of play"):
    """For GMs only."""

    def check_access(self, ctx: Context) -> None:
        ctx.require_gm()

    @slash(
        name="Such as The salt mine",
        to="Who came: names with commas, a party, or everyone",
        each="What each gets, such as level * 10 gp; 300 xp",
        shared="What is divided among them, such as 900 gp",
        loot="What only they can claim, such as Longsword; table Gems",
    )
    @may_be_secret
    async def log(
        self,
        ctx: Context,
        name: str,
        to: CharacterList,
        each: str = "",
        shared: str = "",
        loot: str = "",
        reason: str | None = None,
    ) -> None:
        """Pay for a whole session in one entry. For GMs."""
        await ctx.play(LogSession(name, ctx.character_ids(to), each, shared, loot), reason)


class SessionForm(DeskForm, frozen=True, tag="d.session"):
    """Its five questions are all that a form can hold."""

    def form(self, view: View) -> Form:
        sums = [each.example(view.books) for each in currencies_on(view.books)[:1]]
        name = Typing(example="Such as The salt mine", longest=LONGEST_TITLE)
        questions = [
            Question("name", "The session's name", name),
            ask_who_alone(view.books, "Who came"),
            _list("each", EACH, [*sums, "level * 100 xp"]),
            _list("shared", f"{SHARED} evenly among them", sums or ["1,200 xp"]),
        ]
        if inventories_on(view.books):
            questions.append(_list("loot", f"{LOOT} for them to claim", ["Lantern", "3 x Rope"]))
        return Form("Log a session", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        came = character_ids_given(view.books, answers)
        each, shared, loot = map(answers.text, ("each", "shared", "loot"))
        return Do(LogSession(answers.text("name"), came, each, shared, loot))


def _list(name: str, label: str, examples: list[str]) -> Question:
    example = f"Such as {'; '.join(examples)}"
    return Question(name, label, Typing("", example, required=False, longest=_LONGEST_LIST))
