"""Reading a figure on all three scales: WB, PDC and dollars."""

from rules.engine import Refusal, Report
from rules.text.amounts import dollars
from rules.text.names import match_key, quoted
from rules.wealth.purses import read_sum
from rules.wealth.scale import pdc_of, price, read_pdc, show_bonus


def convert(text: str) -> Report:
    typed = match_key(text)
    if typed.isdigit():
        raise Refusal(f"{quoted(text)} could be any of the three. Write +17, PDC 31 or $500.")
    if typed.startswith(("pdc", "dc")):
        pdc = read_pdc(typed.partition("dc")[2])
        cents = price(pdc)
    else:
        cents = read_sum(text).cents
    scales = f"WB {show_bonus(cents)} = PDC {pdc_of(cents)}"
    return Report("On the Wealth scale", [scales], figure=dollars(cents))
