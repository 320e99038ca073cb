"""A campaign's state: its records, a draft of them, and how each changes and goes back."""
