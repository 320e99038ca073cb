"""The pages of Points."""
