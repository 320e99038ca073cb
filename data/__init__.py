"""Storage: the SQLite store, its migrations, the bundled catalogues, and files in and out."""
