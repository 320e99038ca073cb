"""`make bench`: the real process over loopback, each figure beside its baseline."""
