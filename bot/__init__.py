"""The process: settings, command line, Discord client and browser demo."""
