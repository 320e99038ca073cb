"""The pages of Assets."""
