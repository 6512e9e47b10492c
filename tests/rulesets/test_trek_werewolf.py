"""Trek Werewolf keeps its secrets, and its sealed answers may arrive in any order."""

from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

import referee

RULESET = Path(__file__).parents[2] / "rulesets" / "trek-werewolf"
CREW = {"tamolak", "commander", "romulan"}
MASONS = {"kirk", "spock"}
WOMEN = {"troi", "kes", "commander"}
CAST = (
    *("tamolak", "commander", "romulan", "cardassian", "khan", "troi", "kes", "riker", "kirk"),
    *("spock", "picard", "data", "mccoy", "hologram", "starfleet", "red_shirt", "queen", "secret"),
)
SEATS = [f"seat{number}" for number in range(1, len(CAST) + 1)]
# Deaths are public, so two games stay alike for longer when the deadly questions are often declined.
CHANCE_TO_ACT = {"shot": 0.05, "probe": 0.15, "hunt": 0.3, "kill": 0.7, "vote": 0.2}
# Favourite targets make actions meet: kills with protection, and visits with a seer.
HOLOGRAM, TROI = SEATS[CAST.index("hologram")], SEATS[CAST.index("troi")]
FAVOURITE = {"kill": HOLOGRAM, "protect": HOLOGRAM, "visit": TROI}
PHASES = 7  # Night 0 to Night 3
STANDING = """{
    "alive": living(),
    "borg": [p for p in players if p.borg],
    "cloak": [p for p in players if p.has_cloak],
    "leader": [p for p in players if p == leader],
    "departed": [p for p in players if p.role == khan and p.outcome == won and not p.alive],
}"""


@cache
def rules(deal):
    # Nightly assimilation brings drones into short games.
    return referee.load(RULESET, settings={"deal": list(deal), "first_assimilation": 1, "assimilation_every": 1})


def recast(**changes):
    return tuple(changes.get(role, role) for role in CAST)


class Table:
    """A game, and a record of what the rules entitle each seat to know, kept apart from what it is told."""

    def __init__(self, deal, seed, wayward=()):
        self.game = rules(deal).start(players=SEATS, seed=seed)
        self.roles = dict(zip(SEATS, deal, strict=True))
        self.seed = seed
        self.wayward = wayward  # these seats choose differently at night
        self.standing = self.game.evaluate(STANDING)
        self.asked = {seat: [] for seat in SEATS}
        self.secrets = {seat: [] for seat in SEATS}

    def time(self):
        return self.game.view(SEATS[0])["Time"]

    def choice(self, question, time):
        differs = question.seat in self.wayward and question.name != "vote"
        chance = Random(f"{self.seed} {time} {question.seat} {question.name} {differs}")
        acts = chance.random() < CHANCE_TO_ACT.get(question.name, 0.9)
        favourites = [seat for seat in question.options if seat == FAVOURITE.get(question.name)]
        options = favourites if favourites and chance.random() < 0.6 else question.options
        return chance.choice(options) if acts else None

    def refusal(self, seat):
        with pytest.raises(referee.RefereeError) as refused:
            self.game.answer(seat, "a stranger")
        return str(refused.value)

    def play_phase(self, arrival=None):
        """Plays one night or day, with any succession that follows. `arrival` shuffles the answers."""
        time, answers = self.time(), {}
        while questions := self.game.questions():
            if questions[0].name != "successor" and self.time() != time:
                break
            for question in [arrival.choice(questions)] if arrival else questions:
                answer = answers[question.seat, question.name] = self.choice(question, time)
                refusal = question.name != "vote" and self.refusal(question.seat)
                self.asked[question.seat].append((question, refusal))
                self.game.answer(question.seat, answer)
        dusk, self.standing = self.standing, self.game.evaluate(STANDING)
        self.record(answers, dusk)

    def record(self, answers, dusk):
        disguises = {
            target: answers[seat, "disguise"] for (seat, name), target in answers.items() if name == "cloak" and target
        }
        # Visits come last, since they pass on what the seers learned tonight.
        for (seat, name), target in sorted(answers.items(), key=lambda item: item[0][1] == "visit"):
            role, finding = self.roles.get(target), None
            if name == "peek":
                finding = disguises.get(target) or (role, target in dusk["borg"])
            elif name == "probe":
                finding = (role in CREW, target in dusk["cloak"])
            elif name == "visit" and role in WOMEN:
                finding = (role, target in dusk["borg"], list(self.secrets[target]))
            self.secrets[seat].append((name, target, finding))

    def public(self):
        alive, borg = self.standing["alive"], self.standing["borg"]
        dead = {seat: (role, seat in borg) for seat, role in self.roles.items() if seat not in alive}
        return dead, self.standing["departed"], self.time(), self.game.result

    def entitled(self, seat):
        role, standing = self.roles[seat], self.standing
        known = [role, seat in standing["cloak"], list(self.secrets[seat])]
        if role in CREW | {"cardassian"}:
            known += [self.holding(CREW), self.holding({"cardassian"})]
        if role in CREW:
            known.append(standing["leader"])
        if role in MASONS:
            known.append(self.holding(MASONS))
        if seat in standing["borg"]:
            known += [standing["borg"], [self.secrets[drone] for drone in self.drones()]]
        return known

    def drones(self):
        return [seat for seat in self.standing["borg"] if self.roles[seat] != "queen"]

    def holding(self, roles):
        return [seat for seat in SEATS if self.roles[seat] in roles]

    def sight(self, seat):
        game = self.game
        return game.log(seat), game.view(seat), game.chats(seat), self.asked.get(seat)


def test_a_seat_cannot_tell_apart_games_that_differ_only_in_secrets():
    other_deals = [
        CAST,
        recast(data="hologram", hologram="data", khan="starfleet", commander="romulan", romulan="commander"),
        recast(queen="secret", secret="queen", cardassian="starfleet", mccoy="red_shirt", spock="kes"),
    ]
    compared = Counter()
    for seed in range(21):
        one = Table(CAST, seed)
        other = Table(other_deals[seed % len(other_deals)], seed, wayward=Random(seed).sample(SEATS, 8))
        watchers = SEATS
        for _ in range(PHASES):
            one.play_phase()
            other.play_phase()
            if one.public() != other.public():
                break
            watchers = [seat for seat in watchers if one.entitled(seat) == other.entitled(seat)]
            for seat in watchers:
                assert one.sight(seat) == other.sight(seat), f"seed {seed}, {seat}, {one.time()}"
            if one.game.log("host") != other.game.log("host"):
                compared.update("drone" if seat in one.drones() else one.roles[seat] for seat in watchers)
    assert all(compared[role] >= 3 for role in (*CAST, "drone")), f"Too few comparisons: {compared}"


def test_the_order_in_which_sealed_answers_arrive_changes_nothing():
    for seed in range(3):
        one, other, arrival = Table(CAST, seed), Table(CAST, seed), Random(seed)
        for _ in range(PHASES):
            one.play_phase()
            other.play_phase(arrival)
            assert one.game.questions() == other.game.questions()
            for seat in (*SEATS, "host"):
                assert one.sight(seat) == other.sight(seat), f"seed {seed}, {seat}, {one.time()}"
