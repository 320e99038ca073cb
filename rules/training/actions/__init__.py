"""What players and GMs do in Training."""
