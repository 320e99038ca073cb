"""The desk's pages for a table's own rules: counters, activities and tables."""
