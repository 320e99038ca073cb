"""Money and items in any game: catalogues, shops, funds and charges."""
