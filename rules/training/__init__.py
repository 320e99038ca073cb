"""Training by time budget, a house rule for the 3.5 SRD."""
