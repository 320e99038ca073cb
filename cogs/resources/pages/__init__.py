"""The pages of Resources."""
