"""The desk's pages for setting a campaign up."""
