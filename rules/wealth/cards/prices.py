"""How a price came about, the cards of a sale, and those of the regions."""

from collections.abc import Sequence

from rules.engine import Books, Report, Section
from rules.text.amounts import dollars
from rules.text.words import join_words, plural
from rules.wealth.book import Bargain, RestrictionName, price_factor
from rules.wealth.catalogue import LICENCE, Shift
from rules.wealth.possessions import Possession
from rules.wealth.sheet import WealthSettings

AS_DECLARED = "The price is as declared by the buyer."
GMS_PRICE_WINS = "The GM's price wins."


def catalogue_notes(
    thing: Possession, shift: Shift | None, listed: int, typed: int | None
) -> list[str]:
    notes = _regional_notes(shift)
    if thing.category == LICENCE:
        notes.append(f"It takes {plural(thing.rating, 'day')} to issue.")
    if thing.unlicensed:
        notes.append(
            f"Black market: {_dearer(thing.rating)}, with no Licence ({thing.restriction})."
        )
    if typed and typed > listed:
        notes.append(AS_DECLARED)
    if typed and typed < listed:
        notes.append("The catalogue's price wins.")
    return notes


def upgrade_note(before: Possession, after: Possession) -> str:
    rise = f"The upgrade raises its worth from {before.price} to {after.price}"
    return ", ".join([rise, *after.oddities])


def sale_working(
    goods: Possession,
    bargain: Bargain,
    shift: Shift | None,
    declared_pdc: int | None,
    declared_restriction: RestrictionName | None,
) -> list[str]:
    search = f"Selling brings half of that, and takes {plural(bargain.hours, 'hour')}."
    deal = search if bargain.hours else "The buyer came asking, and so pays in full."
    declared = "" if declared_pdc is None else " (self-declared)"
    lines = [f"A new one costs {goods.price}{declared}. {deal}", *_regional_notes(shift)]
    if bargain.from_rating:
        state = "stolen" if goods.stolen else "unlicensed"
        lines.append(f"Being {state}, it sells {_dearer(bargain.from_rating)}.")
    if declared_restriction not in (None, goods.restriction):
        lines.append(f"Its own restriction stands: {goods.restriction}.")
    return lines


def asks_to_sell(seller: str, goods: Possession, gained: int, working: Sequence[str]) -> Report:
    title = f"{seller} asks to sell {goods.counted}"
    return Report(title, figure=dollars(gained), working=working)


def sold(seller: str, goods: Possession, gained: int, working: Sequence[str]) -> Report:
    return Report(f"{seller} sold {goods.counted}", [], [], "good", dollars(gained), working)


def shifted(shift: Shift) -> Report:
    figure = f"{shift.goods}: {_dearer(shift.by)}"
    advice = ["It applies to whoever shops in that region."]
    return Report(f"Prices in {shift.region}", figure=figure, working=advice)


def travelled(region: str | None, travellers: Sequence[str]) -> Report:
    title = f"Now paying the prices of {region}" if region else "Now paying the usual prices"
    who = join_words(travellers) if travellers else "everyone"
    return Report(title, [f"This applies to {who}."])


def describe_regions(books: Books) -> Report:
    shifts = books.owned(Shift)
    everyones = books.get(WealthSettings).region
    prices = [f"{each.region}: {each.goods}, {_dearer(each.by)}" for each in shifts]
    usual = f"in {everyones}" if everyones else "at the usual prices"
    where = f"Characters shop {usual}, except those that a GM has sent to another region."
    return Report("Regions", [where], [Section("Prices", prices)])


def _regional_notes(shift: Shift | None) -> list[str]:
    return [f"Prices in {shift.region}: {_dearer(shift.by)}."] if shift else []


def _dearer(steps: int) -> str:
    """Tell what a change of PDC does to a price."""
    if not steps:
        return "the usual price"
    return f"{abs(price_factor(steps) - 1):,.0%} {'dearer' if steps > 0 else 'cheaper'}"
