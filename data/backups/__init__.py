"""One campaign's backup: writing it, and reading it back."""
