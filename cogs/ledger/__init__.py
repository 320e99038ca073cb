"""/ledger"""

from cogs.ledger import history
from cogs.ledger.group import ledger

__all__ = ["history", "ledger"]
