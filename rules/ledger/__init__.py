"""Reading the ledger, and putting it right: history, news, undo and re-judging."""
