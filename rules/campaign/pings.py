"""Each person's choice of whether the bot pings them."""

from rules.engine import Action, Books, Policy, Record, Refusal, Report, Turn
from rules.text.icons import Icon


class PingsOff(Record, frozen=True, tag="campaign.pings_off"):
    """The person whose number is its key is never pinged."""

    called = "A pause in someone's pings"


class SetPings(Action, frozen=True, tag="campaign.set_pings"):
    """Turns one's own pings on or off."""

    policy = Policy("anyone")
    icon = Icon.SETTINGS
    irreversible = "Pings are each person's own choice, made with /privacy pings."

    on: bool

    def run(self, turn: Turn) -> Report:
        word = "on" if self.on else "off"
        if self.on == wants_pings(turn.books, turn.actor.person):
            raise Refusal(f"Your pings are {word} already.")
        record = PingsOff(key=str(turn.actor.person))
        turn.books.place(record.ref, None if self.on else record)
        turn.secret = True
        return Report(f"Pings are {word}", ["In this campaign only."])


def wants_pings(books: Books, person: int) -> bool:
    return books.find(PingsOff, key=str(person)) is None
