"""The Resources skill, a house rule for Star Wars Saga Edition."""
