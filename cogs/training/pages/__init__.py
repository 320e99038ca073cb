"""The pages of Training."""
