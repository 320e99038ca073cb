"""What the cards of Assets and Property say. Those of a scenario are in `vehicles/cards.py`."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.assets.book import level_reaching
from rules.assets.catalogues import ABOUT_ASSETS, Model, PropertyKind, PropertyRow
from rules.assets.sheet import AssetsSheet, Property, Refund
from rules.engine import Character, Report, Section
from rules.features.feature import Bequest
from rules.text.names import all_named
from rules.text.words import dotted, join_words, plural, true_phrases

ABOUT_BACKSTORY = "Only for the story: it cannot be sold, and gives no bonus."
ABOUT_BUYING = "A GM approves each deal, between adventures. You can sell for what you paid."
ROLES_GLOSSED = "Roles (classes)"
ABOUT_EACH_KIND: dict[PropertyKind, str] = {
    "Holdings": "A business, such as a Smithy. It earns no money, but gives you "
    "an extra class, or training in a skill.",
    "Vehicles": "Ask the GM first if it will suit the coming adventures, "
    "and if it comes with magic to shrink or summon it.",
}

# The sheet


def assets(count: int) -> str:
    return plural(count, "Asset")


def glossed(count: int) -> str:
    """Say what Assets are at the figure, on a card that the whole table reads."""
    return f"{assets(count)} (property {'point' if count == 1 else 'points'})"


def valuables(count: int) -> str:
    return f"{plural(count, 'Valuable')} (treasure)"


def assets_paid(count: int) -> str:
    return f"+{assets(count)}"


def sheet_figures(sheet: AssetsSheet, gained: int, cap: int) -> Section:
    lines = {
        ABOUT_ASSETS: True,
        f"Earned so far: {gained} of the {cap} that this level can bring": True,
        f"{valuables(sheet.valuables)} for repairs": True,
        f"Lost on sales: {sheet.forfeited}": sheet.forfeited,
        f"Injuries: {sheet.injuries}": sheet.injuries,
        f"{ROLES_GLOSSED}: {join_words(sheet.roles)}": sheet.roles,
        "Not set up yet.": not sheet.set_up,
    }
    return Section(f"Assets: {sheet.unspent} unspent", true_phrases(lines))


def owned(owner: Character, title: Property, sheet: AssetsSheet, *, damaged: bool) -> str:
    lock = ", locked" if title.is_locked_for(owner) else ""
    gives = "Damaged" if damaged else benefit(title.row, sheet)
    return f"{title.name} ({assets(title.paid)}{lock}): {gives}"


def owing(room: int, due: int) -> str:
    phrases = {
        f"can be awarded {plural(room, 'more Asset')} at this level": room > 0,
        f"awaits a refund of {assets(due)} for lost property": due,
    }
    return ", ".join(true_phrases(phrases))


def asks_to_set_up(
    name: str, roles: Sequence[str], payment: str, changes: Sequence[Section]
) -> Report:
    lines = [f"{ROLES_GLOSSED}: {join_words(roles)}"] if roles else []
    return Report(
        f"{name} asks to set up Assets",
        lines,
        changes,
        figure=payment,
        working=[ABOUT_ASSETS],
    )


def set_up(name: str, request: Report) -> Report:
    return replace(request, title=f"{name} is set up for Assets", tone="good")


def backstory(name: str, note: str, *, removed: bool) -> Report:
    if removed:
        return Report(f"Removed from {name}'s backstory", figure=note)
    return Report(f"Added to {name}'s backstory", figure=note, working=[ABOUT_BACKSTORY])


# The catalogue


def summary(row: PropertyRow) -> str:
    """Say what it could give to anyone."""
    if isinstance(row, Model):
        toughness = f"{row.hp} HP in combat, {row.ep} when exploring"
        repair = f"repairs cost {valuables(row.repair)}"
        return f"{row.type}, seats {row.capacity} · {toughness} · {repair}"
    or_training = f", or training in {row.training} if you have it" if row.training else ""
    return _benefits({f"{row.in_words['role']}{or_training}": row.role}, row.benefit)


def benefit(row: PropertyRow, sheet: AssetsSheet) -> str:
    """Say what it gives to one character: its Hybrid or, if they have that Role, its Training."""
    if isinstance(row, Model):
        return summary(row)
    has_role = all_named(row.role, sheet.roles)
    by_role = {
        row.in_words["role"]: row.role and not has_role,
        f"Gives training in {row.training}": row.training and has_role,
    }
    return _benefits(by_role, row.benefit)


def _benefits(by_role: Mapping[str, object], other: str) -> str:
    return dotted(*true_phrases(by_role), other) or "No benefit"


# Property changing hands. The cards of a purchase are the shared ones.


def price_beside_usual(price: int, usual: int) -> str:
    return glossed(price) if price == usual else f"{assets(price)} (changed from {usual})"


def asks_to_sell(seller: str, title: Property, price: int) -> Report:
    figure = f"{title.name} for {price_beside_usual(price, title.paid)}"
    return Report(f"{seller} asks to sell", figure=figure)


def sold(seller: str, title: Property, price: int) -> Report:
    figure = f"Got {price_beside_usual(price, title.paid)}"
    return Report(f"{seller} sold {title.name}", tone="good", figure=figure)


def granted(taker: Character, title: Property, sheet: AssetsSheet) -> Report:
    lines = [benefit(title.row, sheet)]
    if title.is_locked_for(taker):
        lines.append(when_saleable(title))
    figure = f"Worth {glossed(title.paid)}"
    return Report(f"{taker.name} was granted {title.name}", lines, tone="good", figure=figure)


def when_saleable(title: Property) -> str:
    level = level_reaching(title.locked_below)
    return f"It cannot be sold before level {level}." if level else "It can never be sold."


def bequest(title: Property, heir: str, *, passes: bool) -> Bequest:
    proposed = f"{title.name}, if {heir} can take it on"
    if passes:
        return Bequest(title.name, title, approval="property", proposed=proposed)
    return Bequest(f"{title.name}, which {heir} cannot take on", proposed=proposed)


def refund_not_bequeathed(refund: Refund) -> Bequest:
    return Bequest(f"A refund of {assets(refund.due)}, still to come for the lost {refund.name}")


# Losses and refunds


def lost_and_refunded(owner: str, title: Property) -> Report:
    heading = f"{owner} lost {title.name}"
    return Report(heading, figure=f"{glossed(title.paid)} refunded")


def lost(owner: str, refund: Refund) -> Report:
    heading = f"{owner} lost {refund.name}"
    return Report(heading, [_still_due(refund)], tone="bad")


def refunded(owner: str, amount: int, payments: Sequence[str]) -> Report:
    return Report(f"{owner} was refunded {glossed(amount)}", payments, tone="good")


def refund_paid(refund: Refund, amount: int) -> str:
    return f"{assets_paid(amount)} for the loss of {refund.name}"


def refund_foreseen(refund: Refund, amount: int) -> str:
    return f"{assets(amount)} refunded for {refund.name}"


def refunds_listed(refunds: Sequence[Refund]) -> Section:
    lines = [f"{each.name}: {_still_due(each)}" for each in refunds]
    return Section("Refunds for lost Property", lines)


def _still_due(refund: Refund) -> str:
    when = f"{refund.per_cycle} each cycle of game time" if refund.per_cycle else "when the GM says"
    return f"{assets(refund.due)} will be refunded, {when}"
