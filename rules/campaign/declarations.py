"""What the shared rules put in the registry."""

from collections.abc import Sequence

from rules.campaign import characters, cycle, imports, parties
from rules.campaign.awards import LEVELS, GiveAward
from rules.campaign.catalogues import OFF_MARKET, Delist, Enlist
from rules.campaign.charges.charge import ARREARS, Charge, PayArrears
from rules.campaign.charges.orders import STANDING_ORDERS, AddOrder, RemoveOrder, StandingOrder
from rules.campaign.charges.payroll import settle_standing_orders
from rules.campaign.columns import SHARED_COLUMNS, SetValue
from rules.campaign.denial import Deny
from rules.campaign.grants import Grant
from rules.campaign.kept_time import TimeKept
from rules.campaign.pings import PingsOff, SetPings
from rules.campaign.rejudge import Rejudge
from rules.campaign.reveal import Reveal
from rules.campaign.schedule import planning, running
from rules.campaign.schedule.record import Schedule
from rules.campaign.settings import ChangeSetting, Rehouse, SetUp, SwitchSystem, shared_settings
from rules.campaign.sharing import drawing, estates, funds, payouts, stakes, trades
from rules.campaign.sharing.register import FUNDS
from rules.campaign.shops import basket, buying, keeping, selling
from rules.campaign.shops.records import Shop, Stock
from rules.campaign.shops.register import STOCK
from rules.campaign.shops.restocking import restock
from rules.campaign.undo.action import Undo
from rules.core.arrears import Arrears
from rules.core.catalogue import OffMarket
from rules.core.characters import Character, InUse, Party
from rules.core.secrets import Revealed
from rules.core.settings import Calendar, Settings
from rules.core.system import Declarations, System


class Shared(Declarations):
    """What every campaign has, whichever systems it plays."""

    name = "campaign"
    records = (
        Character,
        InUse,
        Party,
        Settings,
        Calendar,
        Schedule,
        OffMarket,
        TimeKept,
        Revealed,
        PingsOff,
        Arrears,
        StandingOrder,
        Shop,
        Stock,
        funds.FundMoney,
        stakes.Stake,
    )
    actions = (
        characters.Create,
        characters.Use,
        characters.Rename,
        characters.SetStatus,
        characters.GainLevel,
        characters.Assign,
        cycle.EndCycle,
        cycle.Advance,
        planning.SetSchedule,
        planning.Postpone,
        planning.Skip,
        planning.PauseSchedule,
        running.Announce,
        running.EndOnSchedule,
        running.PassOver,
        running.GiveUp,
        GiveAward,
        Charge,
        PayArrears,
        AddOrder,
        RemoveOrder,
        Enlist,
        Delist,
        Grant,
        SetValue,
        imports.ImportRoster,
        imports.ImportCatalogue,
        imports.ImportRegister,
        parties.SaveParty,
        parties.Disband,
        keeping.OpenShop,
        keeping.StockShop,
        keeping.CloseShop,
        buying.Buy,
        basket.EditBasket,
        buying.BuyOneOf,
        basket.BuyBasket,
        selling.Sell,
        drawing.Deposit,
        drawing.Withdraw,
        drawing.Stash,
        drawing.Claim,
        payouts.Payout,
        trades.Trade,
        estates.Bequeath,
        ChangeSetting,
        SwitchSystem,
        SetUp,
        Rehouse,
        Rejudge,
        Reveal,
        Deny,
        SetPings,
        Undo,
    )
    # These are paid before any system's, since a level may raise the cap on another award.
    awards = (LEVELS,)
    cycle_steps = (settle_standing_orders, restock, stakes.decay_funds)
    columns = (*SHARED_COLUMNS, ARREARS)
    registers = (OFF_MARKET, STANDING_ORDERS, STOCK, FUNDS)
    leading_columns = ("level",)
    synonyms = (
        ("character", "name"),
        ("character_name", "name"),
        ("item_name", "name"),
        ("played_by", "player"),
        ("lvl", "level"),
    )

    def __init__(self, systems: Sequence[System]) -> None:
        self.settings = shared_settings([system.name for system in systems])
