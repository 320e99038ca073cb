"""What a party holds in common: money in its fund, and items in its stash.

All of it belongs to the campaign, under keys that start with the party's. So it stays where it is
when the party changes or is removed. Stashed items are their systems' own records.
A payout to characters who are no party leaves them a stash, whose key lists their ids.
"""

import re
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from rules.characters.character import Party, known_name, played_by
from rules.characters.naming import EVERYONE
from rules.characters.secrets import parties_known
from rules.characters.standing import counts_in_everyone
from rules.economy.inventory import MOST_KINDS, SEPARATOR, Item, Place, add_to_stack
from rules.economy.lots import inventories_on
from rules.economy.money import MOST_UNITS, Money, currencies_on
from rules.engine import Books, Character, Name, Record, Refusal, Stack
from rules.records.records import CAMPAIGN
from rules.records.reversal import Amount
from rules.text.facts import Facts
from rules.text.names import get_named
from rules.text.words import capitalised, join_words

MOST_SHARERS = 50
_SHARERS_NAMED = 4
_SHARERS = re.compile(r"([1-9][0-9]{0,18},)+")
"""No party's name holds a comma."""


class FundMoney(Stack, frozen=True, tag="campaign.fund_money"):
    """What one fund holds of one currency."""

    counted_by = "units"
    shown_on_sheet = False

    currency: Name
    units: Annotated[int, Meta(ge=1, le=MOST_UNITS), Amount()]

    def heading(self, books: Books) -> str:
        return capitalised(fund_at(books, _fund_key(self)).title)

    def facts_in(self, books: Books) -> Facts:
        return {"money": Money(self.currency, self.units).text(books)}

    def undone_to(self, books: Books, restored: Record | None) -> tuple[str, str]:
        money = Money(self.currency, restored.units if isinstance(restored, FundMoney) else 0)
        fund = fund_at(books, _fund_key(self))
        return "has", f"{money.text(books)} in {fund.title}"


class Fund(NamedTuple):
    """A party's fund and stash, or everyone's, or those of a payout."""

    key: str
    name: str

    @property
    def sharers(self) -> list[int]:
        """List those who were paid, if it is a payout's."""
        is_a_payouts = _SHARERS.fullmatch(self.key)
        return [int(each) for each in self.key.split(",")[:-1]] if is_a_payouts else []

    @property
    def title(self) -> str:
        return self._called("fund")

    @property
    def stash_title(self) -> str:
        return self._called("stash")

    @property
    def stash_place(self) -> Place:
        return Place(CAMPAIGN, self.key_for(""))

    def key_for(self, thing: str) -> str:
        return f"{self.key}{SEPARATOR}{thing}"

    def _called(self, noun: str) -> str:
        if self.key == EVERYONE:
            return f"everyone's {noun}"
        return f"the {noun} of {self.name}"


COMMON_FUND = Fund(EVERYONE, EVERYONE)


def fund_at(books: Books, key: str) -> Fund:
    """Give the fund that has this key. That of a removed party has no other name."""
    if party := books.find(Party, key=key):
        return Fund(key, party.name)
    names = [known_name(books, each) for each in Fund(key, key).sharers]
    if len(names) > _SHARERS_NAMED:
        names[_SHARERS_NAMED - 1 :] = [f"{len(names) - _SHARERS_NAMED + 1} others"]
    return Fund(key, join_words(names) if names else key)


def fund_shared_by(books: Books, characters: Sequence[Character]) -> Fund:
    if len(characters) > MOST_SHARERS:
        advice = "Name a party or everyone, and not in secret."
        raise Refusal(f"A payout's own stash is for {MOST_SHARERS} characters at most. {advice}")
    return fund_at(books, "".join(f"{each}," for each in sorted(who.id for who in characters)))


def all_funds(books: Books) -> list[Fund]:
    """List everyone's, each party's, and any of a payout or a removed party that holds anything."""
    records = [*books.owned(Party), *books.owned(FundMoney), *_all_stashed(books)]
    keys = [EVERYONE, *(_fund_key(each) for each in records)]
    return [fund_at(books, key) for key in dict.fromkeys(keys)]


def fund_by_key(books: Books, key: str) -> Fund:
    fund = fund_at(books, key)
    if fund == COMMON_FUND or fund.sharers or books.find(Party, key=key):
        return fund
    if fund in all_funds(books):
        return fund
    raise Refusal("That party is gone.", for_typists="/party show lists the funds that there are.")


def fund_named(books: Books, text: str) -> Fund:
    """Find it among those that the viewer may know of."""
    parties = [Fund(each.key, each.name) for each in parties_known(books)]
    known = list(dict.fromkeys([COMMON_FUND, *parties, *visible_funds(books)]))
    return get_named("party called", text, known, attrgetter("name"))


def is_member(books: Books, fund: Fund, character: Character) -> bool:
    if fund == COMMON_FUND:
        return counts_in_everyone(books, character)
    party = books.find(Party, key=fund.key)
    return character.approved and character.id in (party.members if party else fund.sharers)


def funds_of(books: Books, character: Character) -> list[Fund]:
    return [fund for fund in all_funds(books) if is_member(books, fund, character)]


def visible_funds(books: Books) -> list[Fund]:
    """List those that the viewer may look into: a GM any, and a player their characters'."""
    if books.viewer.gm:
        return all_funds(books)
    played = [each for each in played_by(books, books.viewer.person) if each.status != "retired"]
    funds = all_funds(books)
    return [fund for fund in funds if any(is_member(books, fund, each) for each in played)]


def holdings(books: Books, fund: Fund) -> tuple[list[Money], list[Item]]:
    """Give all that is in a fund and in its stash, of the systems that are on."""
    amounts = (Money(each.name, units_in(books, fund, each.name)) for each in currencies_on(books))
    return [each for each in amounts if each.units], stashed(books, fund)


def funds_holding(books: Books, currency: str) -> list[Fund]:
    held = (each for each in books.owned(FundMoney) if each.currency == currency)
    return [fund_at(books, _fund_key(each)) for each in held]


def units_in(books: Books, fund: Fund, currency: str) -> int:
    held = books.find(FundMoney, key=fund.key_for(currency))
    return held.units if held else 0


def change_fund(books: Books, fund: Fund, currency: str, by: int) -> Money:
    """Move a fund's money, and give what is then there. This is the one door to it."""
    held = Money(currency, units_in(books, fund, currency))
    now = Money(currency, held.units + by)
    if now.units < 0 and not held.units:
        raise Refusal(
            f"There is none of that money in {fund.title}.", for_typists="See /party show."
        )
    if now.units < 0:
        raise Refusal(f"There is only {held.text(books)} in {fund.title}. Ask for less.")
    if now.units > MOST_UNITS:
        raise Refusal(f"A fund holds {Money(currency, MOST_UNITS).text(books)} at most.")
    record = FundMoney(currency, now.units, key=fund.key_for(currency))
    books.place(record.ref, record if now.units else None)
    return now


def stashed(books: Books, fund: Fund) -> list[Item]:
    lookup = fund.stash_place.lookup()
    items = (item for each in inventories_on(books) for item in books.having(each.kind, lookup))
    return sorted(items, key=lambda each: each.name.casefold())


def stashed_in_any(books: Books, funds: Iterable[Fund]) -> list[Item]:
    keys = {fund.key for fund in funds}
    return [each for each in _all_stashed(books) if _fund_key(each) in keys]


def stash(books: Books, fund: Fund, item: Item) -> None:
    item = replace(item, owner=CAMPAIGN, key=fund.key_for(item.stack_key()))
    if books.at(item.ref) is None and len(stashed(books, fund)) >= MOST_KINDS:
        raise Refusal(f"A stash holds {MOST_KINDS:,} kinds of item at most. Claim some first.")
    add_to_stack(books, item)


def _all_stashed(books: Books) -> Iterable[Item]:
    return (item for each in inventories_on(books) for item in books.owned(each.kind))


def _fund_key(held: Record) -> str:
    """Give the key of the fund that holds some money or an item. A party's is its own."""
    return held.key.partition(SEPARATOR)[0]
