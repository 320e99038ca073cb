"""What Wealth says: every card, as a function of its figures."""
