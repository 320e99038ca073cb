from hypothesis import given
from hypothesis import strategies as st

from data.catalogues.bundled import open_books
from rules.records.actors import THE_TABLE
from rules.records.index import RecordIndex
from rules.resources.sheet import Belonging

KIND = Belonging.tag()
THINGS = st.builds(
    Belonging,
    st.sampled_from(["rope", "ropes", "rod", "a /map"]),
    st.just(1),
    owner=st.integers(1, 2),
    key=st.sampled_from("abc"),
)
WRITES = st.lists(st.tuples(THINGS, st.booleans())).map(
    lambda steps: [(thing.ref, thing if stays else None) for thing, stays in steps]
)


def left_by(writes):
    return [thing for _, thing in sorted(dict(writes).items()) if thing]


def all_that_shows(index):
    return list(index.starting(KIND, "")), set(index.every(KIND)), index.size, index.slashed_names


@given(WRITES, WRITES, WRITES)
def test_a_draft_reads_as_if_its_writes_were_saved(saved, drafted, taken_back):
    books = open_books(RecordIndex(left_by(saved)), THE_TABLE)
    for write in drafted:
        books.place(*write)
    mark = books.mark()
    for write in taken_back:
        books.place(*write)
    books.rewind(mark)

    expected = left_by(saved + drafted)
    owned = [each for each in expected if each.owner == 1]
    assert books.every(Belonging) == expected
    assert books.owned(Belonging, 1) == owned
    assert books.count(Belonging, 1) == len(owned)
    assert books.having(Belonging, "1 rope") == [each for each in owned if each.name == "rope"]
    assert set(books.starting(Belonging, "1 ro")) == {each for each in owned if "ro" in each.name}


@given(WRITES, WRITES)
def test_a_successors_writes_show_all_at_once(saved, writes):
    index = RecordIndex(left_by(saved))

    successor = index.successor(dict(writes))
    assert all_that_shows(index) == all_that_shows(RecordIndex(left_by(saved)))

    index.become(successor)
    assert all_that_shows(index) == all_that_shows(RecordIndex(left_by(saved + writes)))
