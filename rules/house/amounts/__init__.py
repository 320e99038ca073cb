"""Lists of amounts and tables: reading them, rolling them, and their odds."""
