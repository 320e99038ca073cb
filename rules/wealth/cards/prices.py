"""How a price came about, the cards of a sale, and those of the regions."""

from collections.abc import Sequence

from rules.engine import Books, Report, Section
from rules.text.amounts import dollars
from rules.text.words import join_words, plural, show_modifiers, signed
from rules.wealth.book import Bargain, RestrictionName, price_factor
from rules.wealth.catalogue import LICENCE, Shift
from rules.wealth.possessions import Possession
from rules.wealth.sheet import WealthSettings

AS_DECLARED = "The price is as declared by the buyer."
GMS_PRICE_WINS = "The GM's price wins."


def catalogue_notes(
    thing: Possession, shift: Shift | None, listed: int, typed: int | None
) -> list[str]:
    notes = [f"Prices in {shift.region}: {_show_shift(shift)}."] if shift else []
    if thing.category == LICENCE:
        notes.append(f"It takes {plural(thing.rating, 'day')} to issue.")
    if thing.unlicensed:
        notes.append(f"Black market: PDC +{thing.rating}, with no Licence ({thing.restriction}).")
    if typed and typed > listed:
        notes.append(AS_DECLARED)
    if typed and typed < listed:
        notes.append("The catalogue's price wins.")
    return notes


def upgrade_note(before: Possession, after: Possession) -> str:
    rise = f"Raises its price to {after.price} (Purchase DC from {before.pdc} to {after.pdc})"
    return ", ".join([rise, *after.oddities])


def sale_working(
    goods: Possession,
    bargain: Bargain,
    shift: Shift | None,
    declared_pdc: int | None,
    declared_restriction: RestrictionName | None,
) -> list[str]:
    declared = "" if declared_pdc is None else " (self-declared)"
    modifiers = show_modifiers(
        (shift.by, f"in {shift.region}") if shift else (0, ""),
        (bargain.from_pdc, ""),
        (bargain.from_rating, "stolen" if goods.stolen else "unlicensed"),
    )
    search = f"Seeking a buyer halves that, and takes {plural(bargain.hours, 'hour')}."
    deal = search if bargain.hours else "The buyer came asking, so that is not halved."
    steps = f"Purchase DC {goods.pdc}{declared}{modifiers} = Wealth Bonus {signed(bargain.wb)}"
    lines = [f"A new one costs {goods.price}. {deal}", f"In the rulebook's terms: {steps}"]
    if declared_restriction not in (None, goods.restriction):
        lines.append(f"Its own restriction stands: {goods.restriction}.")
    return lines


def asks_to_sell(seller: str, goods: Possession, gained: int, working: Sequence[str]) -> Report:
    deal = f"for {goods.counted}"
    return Report(f"{seller} asks to sell", [deal], figure=dollars(gained), working=working)


def sold(seller: str, goods: Possession, gained: int, working: Sequence[str]) -> Report:
    lines = ["in a new purse"]
    return Report(f"{seller} sold {goods.counted}", lines, [], "good", dollars(gained), working)


def shifted(shift: Shift) -> Report:
    figure = f"{shift.goods}: {_show_shift(shift)}"
    advice = ["It applies to whoever is moved there."]
    return Report(f"Prices in {shift.region}", figure=figure, working=advice)


def travelled(region: str | None, travellers: Sequence[str]) -> Report:
    title = f"Shopping in {region}" if region else "Shopping at the campaign's usual prices"
    return Report(title, [f"For {join_words(travellers) if travellers else 'everyone'}."])


def describe_regions(books: Books) -> Report:
    shifts = books.owned(Shift)
    everyones = books.get(WealthSettings).region
    prices = [f"{each.region}: {each.goods}, {_show_shift(each)}" for each in shifts]
    usual = f"in {everyones}" if everyones else "at the usual prices"
    where = f"Everyone shops {usual}, unless they were moved elsewhere."
    return Report("Regions", [where], [Section("Prices", prices)])


def _show_shift(shift: Shift) -> str:
    return f"PDC {signed(shift.by)} (price × {price_factor(shift.by):,.2f})"
