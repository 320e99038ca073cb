"""A GM's awards, charges, grants, catalogues and shops."""
