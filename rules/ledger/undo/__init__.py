"""Undo: a reversing entry that moves amounts back, on the sheets as they are today."""
