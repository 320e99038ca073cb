"""A shelf after an undo: a ware that has been replaced since it was sold does not come back."""

from collections.abc import Iterator

from rules.economy.shops.records import Stock
from rules.economy.shops.selling import Sell
from rules.engine import Record
from rules.ledger.undo.dependence import UNDO
from rules.ledger.undo.steps import Rollback, UndoStep


def _leave_out_the_replaced(undo: Rollback) -> None:
    for before, after in undo.changes:
        if isinstance(before, Stock) and isinstance(after, Stock) and after.left > before.left:
            replaced = sum(_refills(undo, after))
            undo.books.put(after, left=max(before.left, after.left - replaced))


def _refills(undo: Rollback, stock: Stock) -> Iterator[int]:
    """Yield what restocking or a GM has added to a shelf since the sale, and will stay there."""
    aftermath = undo.aftermath
    undoing = {part.place for part in undo.parts}
    sold_in = min(part.entry for part in undo.parts if stock.ref in part.changed)
    for part, (before, after) in aftermath.changes_to(stock.ref):
        stands = part.entry > sold_in and not (part.place in undoing or aftermath.undone_by(part))
        if stands and aftermath.entry(part.entry).kind not in (Sell.tag(), UNDO):
            yield max(0, _left(after) - _left(before))


def _left(stock: Record | None) -> int:
    return stock.left if isinstance(stock, Stock) else 0


UNDOING_SALES = UndoStep("shelves", _leave_out_the_replaced)
