"""The games, as pure functions over frozen records. Nothing here knows Discord, SQL or clocks."""
