"""The pages of Wealth."""
