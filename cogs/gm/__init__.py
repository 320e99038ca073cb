"""/gm: the parts that belong to no one system, and the group that holds them all."""
