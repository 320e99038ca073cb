"""/shop, and its pages."""
