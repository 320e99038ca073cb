"""All that the cards of Resources say."""
