"""Every command, page and suggestion, on campaigns of three sizes."""
