"""The catalogue of goods, and their costs in credits."""

from rules.economy.catalogue import Catalogue, Listing
from rules.engine import Name
from rules.resources.chart import MOST_CREDITS, Cost
from rules.text.amounts import read_whole
from rules.text.names import match_key, read_name
from rules.values.fields import Field
from rules.values.readers import Plain


class Good(Listing, frozen=True, tag="resources.good"):
    """Something whose cost in credits a GM has set."""

    cost: Cost
    category: Name = "gear"


def read_cost(text: str) -> int:
    figure = match_key(text).removesuffix("s").removesuffix("credit").removesuffix("cr")
    return read_whole(figure, 1, MOST_CREDITS, "A cost in credits")


GOODS = Catalogue(
    "good",
    "something bought with Resources",
    Good,
    (
        Field("cost", "In credits", Plain(read_cost)),
        Field("category", "Such as weapon", Plain(lambda text: read_name(text).lower())),
    ),
    priced_by="cost",
)
