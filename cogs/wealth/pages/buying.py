"""Wealth's own ways to buy: a check with a chosen WB, the odds, a pool and an upgrade."""

from functools import partial
from typing import Literal

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Ticking
from cogs.ui.menus import ask_quantity, characters_picked, name_box, read_quantity, with_short_id
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Row, Screen, View, short_id
from cogs.ui.paging import MOST_OPTIONS, Start, paged_menu, paged_menu_of
from rules.text.amounts import dollars
from rules.text.words import plural
from rules.values.reader import Choice
from rules.wealth.book import MASTERCRAFT_STEP, Take
from rules.wealth.catalogue import ITEMS, LICENCE, WealthItem
from rules.wealth.goods import Wanted
from rules.wealth.notation import show_purse
from rules.wealth.possessions import POSSESSIONS, Possession
from rules.wealth.readers import PRICE, UPGRADE, read_purse
from rules.wealth.sheet import WealthSheet
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.market import WealthMarket
from rules.wealth.trade.odds import WealthOdds
from rules.wealth.trade.pooling import Pledge, Pool
from rules.wealth.trade.purchase import quote_goods

_TAKES: dict[str, Take] = {"10": 10, "20": 20}
_WAYS = (
    Choice("Roll the d20", "roll"),
    Choice("Take 10", "10", "No roll: the die counts as 10"),
    Choice("Take 20", "20", "Counts as 20, but takes 20 times as long"),
)
TAKE = Question("take", "Roll, or use a fixed number?", Picking(_WAYS, ["roll"]))

_PRICE = Box("price", "The price of one", PRICE)
_UNCOMMON = "Each try at finding it takes hours."
_TITLES = {"check": "Look for a seller", "odds": "Compare the odds", "pool": "Buy with friends"}
_HOW_MANY = {
    "check": "Look for how many?",
    "odds": "See the odds of buying how many?",
    "pool": "Buy how many?",
}
_UPGRADES = (
    Choice("A little", "1", "Adds about a quarter to its worth"),
    Choice("More", "2", "Adds over half to its worth"),
    Choice("A level of mastercraft", str(MASTERCRAFT_STEP), "The finest work. Doubles its worth."),
)


class FindPage(Page, frozen=True, tag="wealth.catalogue"):
    """Picks something to buy, by its kind."""

    category: str = ""
    start: Start = 0
    first_category: Start = 0

    def open(self, view: View) -> Screen:
        categories = list(ITEMS.categories_on_sale(view.books))
        kinds = [Option(each.capitalize(), FindPage(short_id(each))) for each in categories]
        kinds_from = partial(FindPage, "", 0)
        menus = [paged_menu("What kind of thing?", kinds, self.first_category, kinds_from)]
        if self.category:
            category = with_short_id(self.category, categories)
            items = list(ITEMS.shelved(view.books, category))
            priced = partial(_option, view)
            turned_to = partial(FindPage, self.category)
            menus.append(paged_menu_of(category.capitalize(), items, priced, self.start, turned_to))
        return Screen(
            "Find something to buy",
            lines=["Pick it here to see your odds first, or to buy it with friends."],
            menus=menus,
            links=[Link("Search by name", FindForm(), "primary"), _UNLISTED],
        )


class FindForm(FormPage, frozen=True, tag="wealth.search"):
    """Finds things by any words of their names."""

    def form(self, view: View) -> Form:
        return Form("Find something to buy", [name_box("words", "Part of its name", "glock")])

    def submit(self, view: View, answers: Answers) -> Screen:
        found = list(ITEMS.search_on_sale(view.books, answers.text("words")))
        lines = [f"Only the first {MOST_OPTIONS} are listed."] if len(found) > MOST_OPTIONS else []
        return Screen(
            f"{plural(len(found), 'thing')} found",
            lines=lines,
            menus=[Choose("Which one?", [_option(view, each) for each in found[:MOST_OPTIONS]])],
            links=[Link("Search again", self), _UNLISTED],
            back=FindPage(),
        )


class WaysToGetPage(Page, frozen=True, tag="wealth.ways"):
    """The ways to get one thing."""

    item: str = ""
    """With none, it is something that the catalogue lacks."""
    uncommon: bool = False

    def open(self, view: View) -> Screen:
        form = partial(WealthBuyForm, item=self.item, uncommon=self.uncommon)
        rows = [
            Row("Look", "for a seller", "You pay only if you choose to."),
            Row("Compare", "the ways to buy it", "See the cheapest, and its odds."),
            Row("Pool", "money with friends", "They chip in, and you get the item."),
        ]
        links = [
            Link("Look", form("check"), "primary"),
            Link("Compare", form("odds")),
            Link("Pool", form("pool")),
        ]
        screen = Screen("Buy something not listed", rows=rows, links=links, back=FindPage())
        always_uncommon = False
        if self.item:
            item = _item(view, self.item)
            goods, _ = quote_goods(view.books, view.character, Wanted(item.name))
            screen.title = item.name
            search = f"To find a seller, a d20 plus your purse's bonus must reach {goods.pdc}."
            screen.figure, screen.lines = dollars(goods.cost), [search]
            screen.back = FindPage(short_id(item.category))
            always_uncommon = goods.uncommon
        if always_uncommon or self.uncommon:
            screen.working = [f"It is uncommon. {_UNCOMMON}"]
        else:
            screen.working = ["If the GM says that it is uncommon, each try takes hours."]
        if not always_uncommon:
            label = "It is common after all" if self.uncommon else "Mark it as uncommon"
            screen.links = [*links, Link(label, WaysToGetPage(self.item, not self.uncommon))]
        return screen


_UNLISTED = Link("Something not listed", WaysToGetPage())


class WealthBuyForm(FormPage, frozen=True, tag="wealth.buy"):
    """Asks for the rest of what a check, its odds or a pool needs."""

    way: Literal["check", "odds", "pool"]
    item: str = ""
    uncommon: bool = False

    def form(self, view: View) -> Form:
        """Three questions fit a phone. Compare picks the purse, and a miss offers 10 and 20."""
        title = _item(view, self.item).name if self.item else _TITLES[self.way]
        questions = (
            [] if self.item else [name_box("name", "What is it?", "Lab rig"), _PRICE.ask(view)]
        )
        if self._asks_quantity:
            questions.append(ask_quantity(label=_HOW_MANY[self.way]))
        if self.way == "pool":
            picking = Picking("users", most=MOST_OPTIONS)
            questions.append(Question("partners", "Who is asked to chip in?", picking))
        elif self.way == "check" and self.item:
            questions += [*_which_purse(view), TAKE]
        return Form(title, questions)

    def submit(self, view: View, answers: Answers) -> Do:
        buyer = view.character.id
        name = _item(view, self.item).name if self.item else answers.text("name")
        price = None if self.item else _PRICE.read(view, answers)
        quantity = read_quantity(answers) if self._asks_quantity else 1
        wanted = Wanted(name, None, price, quantity, self.uncommon)
        if self.way == "check":
            purse = read_purse(answers.text("purse"))
            return Do(WealthCheck(buyer, wanted, purse, take_in(answers)))
        if self.way == "odds":
            return Do(WealthOdds(buyer, wanted), WaysToGetPage(self.item, self.uncommon))
        partners = characters_picked(view.books, answers.values("partners"))
        pledges = tuple(Pledge(each.id, None) for each in [view.character, *partners])
        return Do(Pool(pledges, wanted))

    @property
    def _asks_quantity(self) -> bool:
        return bool(self.item) or self.way != "pool"


class UpgradesPage(Page, frozen=True, tag="wealth.upgrades"):
    """Picks a possession to improve."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        options = [Option(str(each), UpgradeForm(short_id(each.key))) for each in _upgradable(view)]
        line = "You look for an upgrade and pay for it, as with any purchase."
        return Screen(
            "Upgrade an item",
            lines=[line if options else "You own nothing that can be upgraded yet."],
            menus=[paged_menu("Which item?", options, self.start, UpgradesPage)],
        )


class UpgradeForm(FormPage, frozen=True, tag="wealth.upgrade"):
    """Looks for an upgrade."""

    possession: str

    def form(self, view: View) -> Form:
        by = Question("by", "How much better?", Picking(_UPGRADES, ["1"]))
        uncommon = Question("uncommon", "The GM says it is uncommon", Ticking(), _UNCOMMON)
        return Form(f"Upgrade {self._stack(view).name}", [by, *_which_purse(view), uncommon])

    def submit(self, view: View, answers: Answers) -> Do:
        by = UPGRADE.read(view.books, answers.text("by"))
        purse = read_purse(answers.text("purse"))
        wanted = Wanted(self._stack(view).key, uncommon=answers.ticked("uncommon"), upgrade_by=by)
        return Do(WealthCheck(view.character.id, wanted, purse))

    def _stack(self, view: View) -> Possession:
        return with_short_id(self.possession, _upgradable(view), lambda each: each.key)


def take_in(answers: Answers) -> Take:
    return _TAKES.get(answers.text("take"))


def _option(view: View, item: WealthItem) -> Option:
    ware = WealthMarket().ware_of(view.books, item, view.character)
    return Option(ware.name, WaysToGetPage(short_id(ware.name)), dollars(ware.price))


def _item(view: View, address: str) -> WealthItem:
    return with_short_id(address, ITEMS.rows(view.books), lambda item: item.name)


def _upgradable(view: View) -> list[Possession]:
    owned = POSSESSIONS.owned_by(view.books, view.character)
    return [each for each in owned if each.category != LICENCE]


def _which_purse(view: View) -> list[Question]:
    """Ask only if there is a choice."""
    purses = list(dict.fromkeys(WealthSheet.opened(view.books, view.character).purses))
    if len(purses) < 2:
        return []
    choices = [Choice(show_purse(purse), dollars(purse)) for purse in purses[:MOST_OPTIONS]]
    return [
        Question("purse", "Which purse adds to your roll?", Picking(choices, [choices[0].value]))
    ]
