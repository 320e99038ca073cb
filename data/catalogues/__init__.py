"""The catalogues that come with the bot."""
