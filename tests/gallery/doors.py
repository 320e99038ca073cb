"""Where the tour starts from."""

from cogs.assets.pages.desk import TitlesPage
from cogs.assets.pages.property import SellPropertyForm
from cogs.characters.pages import AskToJoin, LeaveTo
from cogs.cycle.outlook import PayNow
from cogs.desk.home import Desk
from cogs.desk.setup.gaps import Gaps
from cogs.desk.setup.ready_made import AdoptReadyMade
from cogs.desk.setup.set_up import Ready, Welcome
from cogs.ledger.entry import RevealEntry
from cogs.ledger.history import Matches
from cogs.play.home import Home
from cogs.shop.shelf import Categories
from cogs.ui.pages import short_id
from rules.assets.sheet import Property
from rules.characters.naming import character_named
from rules.economy.shops.records import Shop
from rules.values.settings import is_on
from tests.gallery.campaigns import ANA, BEN, CHLOE, ELI, EMPORIUM, GM, MARA, NEWCOMER, TILDA


def doors_of(stage):
    """Give each person's home, and the pages that the tour's few tries would pass by."""
    books = stage.campaign.books
    mara, tilda = (character_named(books, name).id for name in (MARA, TILDA))
    doors = [(ANA, Home()), (GM, Desk()), (GM, Welcome()), (GM, Ready()), (ANA, AskToJoin())]
    doors += [(NEWCOMER, Home()), (ELI, Home()), (BEN, Home()), (BEN, LeaveTo(mara))]
    doors += [(CHLOE, Home()), (CHLOE, PayNow()), (ANA, Matches(None, "salt mine"))]
    doors += [(GM, RevealEntry(stage.last_secret)), (GM, Gaps())]
    doors += [(ANA, Categories(each.id)) for each in books.every(Shop) if each.name == EMPORIUM]
    if is_on(books, "coins"):
        doors.append((GM, AdoptReadyMade("5e", "d.house")))
    if is_on(books, "assets"):
        doors.append((GM, TitlesPage(mara)))
        (smithy,) = books.owned(Property, tilda)
        doors.append((CHLOE, SellPropertyForm(short_id(smithy.key))))
    return doors
