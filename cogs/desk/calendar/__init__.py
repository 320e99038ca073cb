"""The desk's pages for passing time, by hand or on a schedule."""
