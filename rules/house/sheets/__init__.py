"""Writing, checking and changing the counters, tables and activities."""
