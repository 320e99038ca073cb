"""/ledger"""

from cogs.ledger import history, pictures
from cogs.ledger.group import ledger

__all__ = ["history", "ledger", "pictures"]
