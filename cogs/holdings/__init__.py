"""A character's money and belongings, and the party's: /party, /trade and their pages."""
