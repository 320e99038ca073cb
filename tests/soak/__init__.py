"""`make soak`: kill -9 under mixed play, again and again, on the real process."""
