"""A list of sums means the same in a command, a form and a spreadsheet's cell."""

import pytest

from tests.support.panels import at_desk
from tests.support.sheets import exported, imported


async def order_by_command(gm, pay, charge):
    await gm("gm standing add", name="Rent", to="Mara", pay=pay, charge=charge)


async def order_by_form(gm, pay, charge):
    panel = await at_desk(gm, "Wages and rent", "Add one")
    await panel.submit(who="Mara", name="Rent", pay=pay, charge=charge)


async def order_by_import(gm, pay, charge):
    await imported(gm, "name,to,pay,charge", "Rent", "Mara", pay, charge)


@pytest.mark.parametrize("door", [order_by_command, order_by_form, order_by_import])
@pytest.mark.parametrize("nothing", ["none", "0"])
async def test_a_standing_order(gm, ana, door, nothing):
    await ana("character create", name="Mara")
    await door(gm, nothing, "2 gp; 5 sp; R2")
    (order,) = await exported(gm, "standing orders")
    assert (order["pay"], order["charge"]) == ("", "2 gp 5 sp; 1xR2")
