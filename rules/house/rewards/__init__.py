"""What a GM gives by formula: a session, or an award."""
