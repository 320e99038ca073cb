"""Dice that a test scripts."""

from collections import deque


class ScriptedDice:
    """Gives the faces loaded, in order. A roll that the test did not expect is a failure."""

    def __init__(self):
        self.faces = deque()
        self.otherwise = None

    def load(self, *faces):
        self.faces.extend(faces)

    def __call__(self, sides):
        if not self.faces and self.otherwise:
            return self.otherwise(sides)
        assert self.faces, f"an unexpected d{sides} was rolled"
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"{face} was loaded for a d{sides}"
        return face
