"""Winding a database back by the rows that changed, which is quicker than copying it whole."""

_TABLES = """
    SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'touched_*'
    ORDER BY name = 'campaigns'
"""
_KEY = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
_ROWS_TOUCHED = {"INSERT": ["NEW"], "UPDATE": ["OLD", "NEW"], "DELETE": ["OLD"]}
_UNLOCK_LEDGER = "UPDATE campaigns SET (server, position) = (0, -id)"
"""The ledger is append-only while its campaign has a server, so `campaigns` is put back last."""


class Bookmark:
    """How a database stands now. Triggers note the key of each row that is written afterwards."""

    def __init__(self, connection):
        self._connection = connection
        self._steps = [_UNLOCK_LEDGER]
        for (table,) in connection.execute(_TABLES).fetchall():
            key = [name for (name,) in connection.execute(_KEY, [table])]
            self._watch(table, key)
            self._remember(table, ", ".join(key))

    def rewind(self):
        with self._connection:
            for step in self._steps:
                self._connection.execute(step)

    def _watch(self, table, key):
        self._connection.executescript(f"""
            CREATE TABLE IF NOT EXISTS touched_{table} AS SELECT {", ".join(key)} FROM {table};
            DELETE FROM touched_{table};
        """)
        for event, rows in _ROWS_TOUCHED.items():
            keys = ", ".join(_key_of(row, key) for row in rows)
            self._connection.execute(f"""
                CREATE TRIGGER IF NOT EXISTS watch_{event}_{table} AFTER {event} ON {table}
                BEGIN INSERT INTO touched_{table} VALUES {keys}; END
            """)

    def _remember(self, table, key):
        self._connection.executescript(f"""
            DROP TABLE IF EXISTS temp.marked_{table};
            CREATE TEMP TABLE marked_{table} AS SELECT * FROM {table};
            CREATE INDEX temp.marked_{table}_by_key ON marked_{table} ({key});
        """)
        was_touched = f"({key}) IN (SELECT {key} FROM touched_{table})"
        self._steps += [
            f"DELETE FROM {table} WHERE {was_touched}",
            f"INSERT INTO {table} SELECT * FROM marked_{table} WHERE {was_touched}",
            f"DELETE FROM touched_{table}",
        ]


def _key_of(row, key):
    columns = ", ".join(f"{row}.{column}" for column in key)
    return f"({columns})"
