"""The characters, as a GM lists them, picks them and hands them to players."""
