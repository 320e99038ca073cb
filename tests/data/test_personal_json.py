"""The export's JSON, which is written a piece at a time."""

import json

from data.files.personal_data import as_json


def test_the_pieces_make_what_one_call_would():
    entries = [{"what": 'Two\nlines, "quoted"', "dice": [1, [2]], "changes": {}}, "é", None]
    held = {'The "Keep"': {"entries": entries, "none": [], "looks": {"Mara": 3}}, "Other": {}}
    assert as_json(held).decode() == json.dumps(held, indent=2, ensure_ascii=False)
