"""A GM's formulas: reading one, rolling it, and its exact odds. None is ever run as Python."""
