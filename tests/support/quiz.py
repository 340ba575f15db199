"""A room playing a game of questions, driven by the requests that its seats are offered."""

from tablehost import Rehearsal, load_registry, plain

REGISTRY = load_registry()


class Quiz(Rehearsal):
    """`s1` is the founder and the stand-in. A host is a person, in the seat after the players'."""

    def __init__(self, cartridge, players, hosted=False, lang="en", seed=0, **dials):
        names = ["Ann", "Bo", "Cy", "Di"][:players] + ["Hal"] * hosted
        super().__init__(REGISTRY, names, lang=lang, seed=seed)
        self.host = f"s{players + 1}" if hosted else None
        self.do("s1", "load", cartridge=cartridge, host=self.host or "house", dials=dials)
        for n in range(1, players + 1):
            self.do(f"s{n}", "sit", playing=True)
        self.do("s1", "start")

    def do(self, seat, do, **fields):
        answer = self.send(seat, {"do": do, **fields})
        assert answer.ok, answer.message

    def seen(self, seat=None):
        return plain(self.view(seat), self.room.lang)

    @property
    def game(self):
        return self.seen()["game"]

    def card(self, kind):
        return [card for card in self.seen()["cards"] if card["kind"] == kind][-1]

    def lines(self, seat=None):
        return [line.text[self.room.lang] for line in self.view(seat).stream if line.text]

    def sheet(self, seat):
        """The ruling or the blanks that a seat is asked for, if any."""
        # A line to voice has one field; a ruling has its remark too, and these games compose two blanks.
        return next((r for r in self.requests(seat) if r.move["do"] == "answer" and len(r.fields) > 1), None)

    def answer(self, seat, **fields):
        for request in self.requests(seat):
            if request.move.get("accept"):
                self.do(seat, **request.move)
        self.do(seat, **self.sheet(seat).move, **fields)

    def skip(self, seat):
        self.do(seat, **[r.move for r in self.requests(seat) if r.move.get("skip")][-1])
