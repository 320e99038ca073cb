"""/resources"""

from collections.abc import Iterable
from typing import Annotated, Literal

from discord.app_commands import Range

from cogs.plumbing import Acting, Anyone, Group, Visit, suggest
from cogs.plumbing.commands import given
from cogs.plumbing.suggestions import actor_in
from cogs.plumbing.visit import Place
from rules.campaign.sheets import system_sheet
from rules.core import Report
from rules.core.characters import TOP_LEVEL, name_of
from rules.resources.chart import priced
from rules.resources.haggling import PERSUASION, RollHaggle
from rules.resources.investing import Invest, Withdraw
from rules.resources.odds import Odds
from rules.resources.purchases import MOST_ALIKE, read_purchase
from rules.resources.setup import Discard, Outfit, SetUp
from rules.resources.sheet import Authority, Belonging, organisation_of, read_steps
from rules.resources.shopping import ResourcesCheck
from rules.resources.transfers import Forgive, Give, Lend, Repay

resources = Group(
    "resources",
    "The Resources skill, for Star Wars Saga Edition",
    {
        "item": "What it is",
        "cost": "The cost of one in credits, such as 500 or 71k",
        "take": "Take 10 instead of rolling",
        "organisation": "Use this organisation's skill and Balance",
        "amount": "Balance, in fives",
        "to": "Who gets it",
        "persuasion": "Your Persuasion modifier",
        "attitude": "The seller's attitude; indifferent if left out",
    },
    system="resources",
)


def _organisations(place: Place) -> Iterable[str]:
    held = place.books.owned(Authority, actor_in(place).id)
    return [name_of(place.books, int(each.key)) for each in held]


def _belongings(place: Place) -> Iterable[str]:
    return [each.name for each in place.books.owned(Belonging, actor_in(place).id)]


Organisation = Annotated[str, suggest(_organisations)]
Attitude = Literal["unfriendly", "indifferent", "friendly", "helpful"]
Persuasion = Range[int, PERSUASION[0], PERSUASION[1]]
Quantity = Range[int, 1, MOST_ALIKE]


@resources.slash(
    charisma="Charisma modifier",
    wisdom="Wisdom modifier, for investments",
    trained="Trained in Resources",
    focus="Skill Focus in Resources",
    other="Other modifiers to the skill",
    jedi_levels="Levels in Jedi or Sith classes",
    wealth_talent="Has the Wealth talent",
    gambler="Gambler talents",
)
async def setup(
    visit: Visit,
    charisma: Range[int, -5, 20],
    wisdom: Range[int, -5, 20] | None = None,
    trained: bool | None = None,
    focus: bool | None = None,
    other: Range[int, -20, 20] | None = None,
    jedi_levels: Range[int, 0, TOP_LEVEL] | None = None,
    wealth_talent: bool | None = None,
    gambler: Range[int, 0, 10] | None = None,
    character: Acting | None = None,
) -> None:
    """Set the Resources skill, and get starting credits."""
    skill = {"charisma": charisma, "trained": trained, "focus": focus, "other": other}
    rest = {
        "wisdom": wisdom,
        "jedi_levels": jedi_levels,
        "wealth_talent": wealth_talent,
        "gambler": gambler,
    }
    await visit.play(SetUp(visit.acting(character), given(skill | rest)))


@resources.slash(organisation="Show this organisation's instead")
async def show(
    visit: Visit, organisation: Organisation | None = None, character: Acting | None = None
) -> None:
    """Show skill, Balance, investment and loans."""
    if organisation and visit.actor.gm:
        whose = visit.own(organisation)
    elif organisation:
        whose = organisation_of(
            visit.books, visit.actor, visit.own(character), visit.anyone(organisation)
        )
    else:
        whose = visit.own(character)
    await visit.show(system_sheet(visit.books, whose, "resources"))


@resources.slash()
async def price(visit: Visit, cost: str, quantity: Quantity = 1) -> None:
    """Find the DC for a cost in credits."""
    purchase = read_purchase(None, cost, quantity)
    await visit.show(Report(f"DC {purchase.dc}", [priced(purchase.total)]))


@resources.slash(
    haggled="You won a haggle in play: +5", overspend="A bonus now, in fives, paid from Balance"
)
async def check(
    visit: Visit,
    item: str | None = None,
    cost: str | None = None,
    take: Literal[10] | None = None,
    haggled: bool = False,
    overspend: Range[int, 0, 200] = 0,
    quantity: Quantity = 1,
    organisation: Organisation | None = None,
    character: Acting | None = None,
) -> None:
    """Roll to buy something."""
    buyer, payer = visit.acting(character), visit.anyone_or_none(organisation)
    await visit.play(
        ResourcesCheck(buyer, read_purchase(item, cost, quantity), take, haggled, overspend, payer)
    )


@resources.slash()
async def odds(
    visit: Visit,
    cost: str,
    item: str | None = None,
    quantity: Quantity = 1,
    persuasion: Persuasion | None = None,
    attitude: Attitude = "indifferent",
    organisation: Organisation | None = None,
    character: Acting | None = None,
) -> None:
    """Compare every way to buy something."""
    purchase, payer = read_purchase(item, cost, quantity), visit.anyone_or_none(organisation)
    await visit.play(Odds(visit.acting(character), purchase, persuasion, attitude, payer))


@resources.slash()
async def haggle(
    visit: Visit,
    cost: str,
    persuasion: Persuasion,
    item: str | None = None,
    attitude: Attitude = "indifferent",
    take: Literal[10] | None = None,
    quantity: Quantity = 1,
    character: Acting | None = None,
) -> None:
    """Roll Persuasion for +5 on one purchase."""
    purchase = read_purchase(item, cost, quantity)
    await visit.play(RollHaggle(visit.acting(character), purchase, persuasion, attitude, take))


@resources.slash()
async def outfit(
    visit: Visit, item: str, cost: str, quantity: Quantity = 1, character: Acting | None = None
) -> None:
    """Spend starting credits."""
    await visit.play(Outfit(visit.acting(character), read_purchase(item, cost, quantity)))


@resources.slash()
async def discard(
    visit: Visit,
    item: Annotated[str, suggest(_belongings)],
    quantity: Quantity = 1,
    character: Acting | None = None,
) -> None:
    """Throw away or use up something bought."""
    await visit.play(Discard(visit.acting(character), item, quantity))


@resources.slash()
async def invest(
    visit: Visit,
    amount: str,
    organisation: Organisation | None = None,
    character: Acting | None = None,
) -> None:
    """Move Balance into a pot that is gambled at each cycle's end."""
    await visit.play(
        Invest(visit.acting(character), read_steps(amount), visit.anyone_or_none(organisation))
    )


@resources.slash()
async def withdraw(
    visit: Visit,
    amount: str,
    organisation: Organisation | None = None,
    character: Acting | None = None,
) -> None:
    """Move some of the pot back to Balance."""
    await visit.play(
        Withdraw(visit.acting(character), read_steps(amount), visit.anyone_or_none(organisation))
    )


@resources.slash()
async def give(
    visit: Visit,
    to: Anyone,
    amount: str,
    organisation: Organisation | None = None,
    character: Acting | None = None,
) -> None:
    """Give Balance to another character."""
    giver, source = visit.acting(character), visit.anyone_or_none(organisation)
    await visit.play(Give(giver, visit.anyone(to), read_steps(amount), source))


@resources.slash(interest="Owed on top, in fives")
async def lend(
    visit: Visit,
    to: Anyone,
    amount: str,
    interest: str = "0",
    organisation: Organisation | None = None,
    character: Acting | None = None,
) -> None:
    """Offer another character a loan."""
    terms = read_steps(amount), read_steps(interest, "Interest", 0)
    await visit.play(
        Lend(visit.acting(character), visit.anyone(to), *terms, visit.anyone_or_none(organisation))
    )


@resources.slash(
    to="The lender, if you have several", amount="In fives; all that is owed if left out"
)
async def repay(
    visit: Visit,
    to: Anyone | None = None,
    amount: str | None = None,
    organisation: Organisation | None = None,
    character: Acting | None = None,
) -> None:
    """Repay a loan."""
    lender, source = visit.anyone_or_none(to), visit.anyone_or_none(organisation)
    await visit.play(
        Repay(visit.acting(character), lender, read_steps(amount) if amount else None, source)
    )


@resources.slash(borrower="Who owes you", amount="In fives; all that is owed if left out")
async def forgive(
    visit: Visit, borrower: Anyone, amount: str | None = None, character: Acting | None = None
) -> None:
    """Write off a loan that you made."""
    forgiven = read_steps(amount) if amount else None
    await visit.play(Forgive(visit.acting(character), visit.anyone(borrower), forgiven))
