"""/activity, and the pages from which players do what a table's own rules allow."""
