"""What a formula, a list of amounts or a table refers to, and which tables lead to which."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from rules.engine import Books, Refusal
from rules.formulas.parsing import as_name, read_formula
from rules.formulas.syntax import Formula, Named, names_in
from rules.house.activities.costs import is_condition
from rules.house.amounts.reading import read_amounts
from rules.house.amounts.situation import ASKED_ITEM, DEEPEST_TABLES
from rules.house.records import Activity, Counter, RollTable, TableRow

OF_A_CHARACTER = frozenset({"level", "xp"})

Rule = Counter | Activity | RollTable


class Uses(NamedTuple):
    """Names of values, among which is the asked `item`, and keys of tables."""

    values: frozenset[str] = frozenset()
    tables: frozenset[str] = frozenset()

    @classmethod
    def of(cls, formula: Formula) -> "Uses":
        names = names_in(formula)
        values = frozenset(each.name for each in names if not each.argument)
        return cls(values, frozenset(each.name for each in names if each.argument))

    @classmethod
    def joined(cls, parts: Iterable["Uses"]) -> "Uses":
        values: set[str] = set()
        tables: set[str] = set()
        for part in parts:
            values |= part.values
            tables |= part.tables
        return cls(frozenset(values), frozenset(tables))


class References:
    """Reads each text once, and only when asked. One that cannot be read refers to nothing."""

    def __init__(self, books: Books) -> None:
        self._books = books
        self.tables = {each.key: each for each in books.owned(RollTable)}
        self.of_a_character = OF_A_CHARACTER | {as_name(each.name) for each in books.owned(Counter)}
        self.in_amounts = cache(self._in_amounts)
        self.in_table = cache(self._in_table)
        self.is_lookup = cache(self._is_lookup)
        self.reached_from = cache(self._reached_from)
        self.leading_to = cache(self._leading_to)

    def in_formula(self, text: str) -> Uses:
        with suppress(Refusal):
            return Uses.of(read_formula(text))
        return Uses()

    def in_row(self, table: str, row: TableRow) -> Uses:
        read = self.in_formula if self.is_lookup(table) else self.in_amounts
        return Uses.joined([self.in_formula(row.when), read(row.gives)])

    def in_rule(self, rule: Rule) -> Uses:
        if isinstance(rule, RollTable):
            return self.in_table(rule.key)
        if isinstance(rule, Counter):
            return self.in_formula(rule.each_cycle)
        needs = rule.needs.split(";")
        formulas = [rule.roll, rule.goal, *filter(is_condition, needs)]
        lists = [rule.cost, rule.upfront, rule.gives, *needs]
        return Uses.joined([*map(self.in_formula, formulas), *map(self.in_amounts, lists)])

    def tables_behind(self, uses: Uses) -> set[str]:
        """Give the keys of all the tables that these lead to, however far."""
        return {key for first in uses.tables for key in self.reached_from(first)}

    def longest_chain(self, table: str, row: TableRow) -> int:
        """Count the tables in the longest chain through this row, up to just past the limit."""
        below = _steps(self.in_row(table, row).tables, lambda key: self.in_table(key).tables)
        return below and below + _steps([table], self.leading_to)

    def _in_amounts(self, text: str) -> Uses:
        parts = []
        with suppress(Refusal):
            for amount in read_amounts(self._books, text):
                parts.append(Uses.of(amount.formula))
                if amount.thing.kind == "table":
                    parts.append(Uses(tables=frozenset([amount.thing.name])))
                elif amount.thing == ("item", ASKED_ITEM):
                    parts.append(Uses(frozenset([ASKED_ITEM])))
        return Uses.joined(parts)

    def _in_table(self, key: str) -> Uses:
        rows = self.tables[key].rows if key in self.tables else ()
        return Uses.joined(self.in_row(key, row) for row in rows)

    def _is_lookup(self, key: str) -> bool:
        """Most of its rows decide, so that it is the odd one out whose fault is named."""
        given = [row.gives for row in self.tables[key].rows if row.gives]
        return 2 * sum(map(self._is_bare, given)) > len(given)

    def _is_bare(self, text: str) -> bool:
        """An item's name can look like a formula, as `Dagger` and `Arrows (20)` do."""
        try:
            formula = read_formula(text)
        except Refusal:
            return False
        if isinstance(formula, Named) and not formula.argument:
            return formula.name in self.of_a_character
        if names_in(formula):
            with suppress(Refusal):
                return not read_amounts(self._books, text)
        return True

    def _reached_from(self, key: str) -> frozenset[str]:
        reached, waiting = {key}, [key]
        while waiting:
            further = self.in_table(waiting.pop()).tables - reached
            reached |= further
            waiting += further
        return frozenset(reached & self.tables.keys())

    def _leading_to(self, key: str) -> list[str]:
        return [other for other in self.tables if key in self.in_table(other).tables]


def _steps(start: Iterable[str], onward: Callable[[str], Iterable[str]]) -> int:
    count, reached = 0, set(start)
    while reached and count <= DEEPEST_TABLES:
        count += 1
        reached = {further for key in reached for further in onward(key)}
    return count
