"""The cards of a pool. In each, the first member is the buyer."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.economy import cards as shared
from rules.engine import Character, Report, Section
from rules.text.amounts import dollars
from rules.wealth.book import WayToPay
from rules.wealth.cards.buying import called, paid, show_cost
from rules.wealth.goods import PricedGoods
from rules.wealth.readers import Sum


def pool_of(buyer: Character) -> str:
    return f"{buyer.name}'s pool"


def out_of_reach(buyer: Character, goods: PricedGoods) -> Report:
    lines = [
        "These purses together are too small, so no one was asked.",
        "Bring in more partners, or merge your purses first.",
    ]
    title = f"Out of reach for {pool_of(buyer)}: {goods.name}"
    return Report(title, lines, tone="bad", figure=dollars(goods.cost))


def proposal(
    pledged: Sequence[tuple[Character, Sum | None]], goods: PricedGoods, notes: Sequence[str]
) -> Report:
    """Word the deal from what the buyer typed, so that it tells nothing of anyone's purses."""
    buyer, _ = pledged[0]
    lines = [
        f"{buyer.name} gets it.",
        "Each pays a part, in proportion to what they offer, and keeps the rest of their money.",
    ]
    if any(member.is_private for member, _ in pledged):
        lines.append("The costs and shares will give away how much an NPC offers.")
    asked = [
        f"{member.name}: {purse or 'their largest purse of money'}" for member, purse in pledged
    ]
    title = f"{buyer.name} proposes to pool money for {called(goods)}"
    figure = f"{dollars(goods.cost)} in all, at most"
    return Report(title, lines, [Section("What each offers", asked)], "plain", figure, notes)


def with_stakes(
    search: Report, members: Sequence[Character], stakes: Sequence[int], working: str
) -> Report:
    """Add who put in what. Less the stakes on show, the pool's size and roll would be an NPC's."""
    put_in = [
        Section(member.name, [f"offers up to {dollars(stake)}"], member.id)
        for member, stake in zip(members, stakes, strict=True)
    ]
    size = f"Pool of {dollars(sum(stakes))}"
    sharing = "Nothing is spent yet. Each will pay a part, in proportion to their offer."
    if npc := next((member for member in members if member.is_private), None):
        put_in.insert(0, Section(size, [working], npc.id))
    return replace(search, lines=[*search.lines, sharing], sections=put_in)


def cannot_afford(goods: PricedGoods) -> str:
    return f"It costs {dollars(goods.cost)}, which is more than the pool holds."


def asks_again(buyer: Character, goods: PricedGoods, payment: WayToPay) -> Report:
    lines = [
        f"{goods.name} for {dollars(payment.cost)}, {paid(goods, payment)}",
        "A cycle may have ended since this pool was agreed.",
    ]
    return Report(f"{buyer.name} asks to pay from a pool", lines)


def bought(
    shares: Sequence[tuple[Character, WayToPay]], goods: PricedGoods, payment: WayToPay
) -> Report:
    buyer, _ = shares[0]
    what = f"{called(goods)} with pooled money"
    card = shared.bought(buyer.name, what, show_cost(payment), lines=[paid(goods, payment)])
    if not payment.cost:
        return card
    sections = [
        Section(member.name, [f"pays {dollars(share.cost)}"], member.id) for member, share in shares
    ]
    return replace(card, sections=sections)
