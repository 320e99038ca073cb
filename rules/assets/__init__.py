"""Assets, Holdings and Vehicles, from Triptycho."""
