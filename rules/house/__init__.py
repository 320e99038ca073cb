"""A table's own rules: counters, activities and tables, which a GM writes as three sheets."""
