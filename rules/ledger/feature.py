"""What the ledger puts in the registry."""

from rules.engine.audience import Revealed
from rules.features.feature import Feature
from rules.ledger.rejudge import Rejudge
from rules.ledger.reveal import Reveal
from rules.ledger.undo.action import Undo


class Corrections(Feature):
    """Putting entries right."""

    name = "ledger"
    records = (Revealed,)
    actions = (Rejudge, Reveal, Undo)
