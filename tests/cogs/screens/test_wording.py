"""The check of every screen's words, and who is told to type a command."""

import pytest

from tests.support.wording import COMMAND, JARGON, STORED_NAME, slips_in


@pytest.mark.parametrize(
    ("component", "kinds"),
    [
        ({"content": r"**hold\_levels** gains → none"}, [STORED_NAME]),
        ({"title": "Undo wealth.check?"}, [STORED_NAME]),
        ({"content": "Settings\nschedule: none"}, [STORED_NAME]),
        ({"options": [{"description": "A level makes value"}]}, [JARGON]),
        ({"label": "In which system?"}, [JARGON]),
        ({"content": "-# See </shop browse:7>."}, [COMMAND]),
        ({"placeholder": "/play"}, [COMMAND]),
        ({"content": "HP 3/20, Fighter 3 / Rogue 2, from roster.csv", "custom_id": "d.a_b"}, []),
    ],
)
def test_a_slip_is_found_wherever_it_can_be_read(component, kinds):
    assert [kind for kind, _ in slips_in([component])] == kinds


async def test_a_typist_is_told_which_command_helps(table):
    refusal = await table.home.gm.refused("shop close", shop="Nowhere")
    assert "There is no shop called “Nowhere”. /shop browse lists the shops." in refusal
