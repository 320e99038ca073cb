"""The GM's awards: anything that a system can give, to many characters, as one entry."""

from collections.abc import Iterator
from typing import ClassVar

from rules.campaign.characters import gain_level
from rules.campaign.judge import require_system
from rules.core import Action, Character, Refusal, Report, Section, Turn
from rules.core.amounts import read_whole
from rules.core.characters import TOP_LEVEL, character_by_id
from rules.core.system import Award
from rules.core.words import join_words
from rules.systems import SYSTEMS


def _give_levels(turn: Turn, character: Character, text: str) -> str:
    lines: list[str] = []
    for _ in range(read_whole(text, 1, TOP_LEVEL - 1, "Levels")):
        lines += gain_level(turn, character_by_id(turn.books, character.id), {})
    return "; ".join(lines)


# Levels come first, since a level may raise the cap on another award.
_LEVELS = Award("levels", "Levels gained, with what each system pays for them", _give_levels)
AWARDS = {_LEVELS.name: _LEVELS} | {each.name: each for s in SYSTEMS for each in s.awards}


class GiveAward(Action, frozen=True, tag="gm.award"):
    gm_only: ClassVar[bool] = True
    bulk: ClassVar[bool] = True
    separable: ClassVar[bool] = True

    characters: tuple[int, ...]
    amounts: dict[str, str]

    def run(self, turn: Turn) -> Report:
        self._check_amounts(turn)
        paid, skipped = [], {}
        for character in (character_by_id(turn.books, each) for each in self.characters):
            mark = turn.books.mark()
            try:
                lines = list(self._give(turn, character))
            except Refusal as refusal:
                turn.books.rewind(mark)
                skipped[character.name] = str(refusal)
            else:
                paid.append(Section(character.name, lines, character.id))
        if not paid:
            raise Refusal(" ".join(list(dict.fromkeys(skipped.values()))[:3]))
        turn.involved = {section.about for section in paid}
        why = Section("Skipped", [f"{name}: {reason}" for name, reason in skipped.items()])
        if len(paid) == 1:
            return Report(f"Award to {paid[0].heading}", paid[0].lines, [why], "good")
        return Report(f"Award to {len(paid):,} characters", [], [why, *paid], "good")

    def _check_amounts(self, turn: Turn) -> None:
        if not self.amounts:
            raise Refusal(f"Say what to award: {join_words(AWARDS, 'or')}.")
        for system in SYSTEMS:
            if any(award.name in self.amounts for award in system.awards):
                require_system(turn.books, system.name)

    def _give(self, turn: Turn, character: Character) -> Iterator[str]:
        for name, award in AWARDS.items():
            if name in self.amounts:
                yield award.give(turn, turn.character(character.id), self.amounts[name])
