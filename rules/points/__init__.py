"""Resource points and equipment, from Lunos."""
