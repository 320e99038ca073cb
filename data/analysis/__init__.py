"""What is worked out by reading a whole ledger."""
