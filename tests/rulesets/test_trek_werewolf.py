"""Trek Werewolf keeps its secrets, in whom it waits for too, and its sealed answers may arrive in any order."""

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
        """Plays one night or day. `arrival` shuffles the answers."""
        time, answers = self.time(), {}
        while questions := self.game.questions():
            if self.time() != time:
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
            if name != "hunch":  # it must change nothing that anyone sees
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


def waits(people, seed):
    """Each time that the game stops: what the people see of it, and which of them it waits for."""
    game = rules(CAST).start(SEATS, bots=[seat for seat in SEATS if seat not in people], seed=seed)
    chance = Random(seed)
    while questions := game.questions():
        view = game.view(people[0])
        yield view["Time"], view["Alive"], [question.seat for question in questions]
        assert all(question.optional for question in questions)
        for question in questions:
            if chance.random() < 0.5:
                game.answer(question.seat, chance.choice(question.options))
        if game.view(people[0])["Time"] == view["Time"]:
            game.decline_all()


@pytest.mark.parametrize("role", CAST)
def test_a_game_with_bots_begins_by_waiting_for_both_people_whatever_their_roles(role):
    game = rules(("starfleet", role, "tamolak", "queen")).start(SEATS[:4], bots=SEATS[2:4], seed=1)
    assert [question.seat for question in game.questions()] == SEATS[:2]
    game.answer(SEATS[0], None)
    assert game.view(SEATS[0])["Time"] == "Night 0"
    assert game.log(SEATS[0])[-1] == "Night 0 falls."


@pytest.mark.parametrize("people", [2, 6, len(CAST)])
def test_the_game_waits_once_each_night_and_day_for_the_living_people_and_nobody_else(people):
    times = [time for number in range(99) for time in (f"Night {number}", f"Day {number + 1}")]
    for seed in range(6):
        seats = Random(seed).sample(SEATS, people)
        stops = list(waits(seats, seed))
        assert stops and [time for time, _, _ in stops] == times[: len(stops)], f"seed {seed}"
        for time, alive, awaited in stops:
            assert awaited == [seat for seat in alive if seat in seats], f"seed {seed}, {time}"


@pytest.mark.parametrize("third", ["romulan", "cardassian"])
def test_the_lynch_of_the_leader_does_not_show_whether_a_romulan_lives(third):
    game = rules(("starfleet", "tamolak", third)).start(SEATS[:3], seed=1)
    while game.view(SEATS[0])["Time"] != "Day 1":
        game.decline_all()
    game.answer(SEATS[0], SEATS[1])
    game.decline_all()
    assert game.view(SEATS[0])["Time"] == "Night 1"
    assert [question.seat for question in game.questions()] == [SEATS[0], SEATS[2]]


def test_the_borg_hear_each_night_action_of_a_drone_once():
    queen, kes, troi, data = SEATS[:4]
    game = rules(("queen", "kes", "troi", "data")).start(SEATS[:4], seed=1)
    for night, recruit in enumerate([None, kes, troi, None]):
        while game.view(queen)["Time"] != f"Night {night}":
            game.decline_all()
        game.answer(kes, data)
        if recruit:
            game.answer(queen, recruit)
        game.decline_all()
    peeks = [f"From drone {kes}: Night {night}: {kes} peeks at {data}." for night in range(4)]
    for seat, expected in {queen: peeks, troi: peeks, kes: [], data: []}.items():
        assert [line for line in game.log(seat) if line in peeks] == expected


@pytest.mark.parametrize("deal", [("troi", "red_shirt"), ("romulan", "khan", "hologram"), ("hologram",)], ids=" ".join)
def test_a_deal_that_is_already_won_is_refused_and_leaves_no_save(deal, tmp_path):
    with pytest.raises(referee.RefereeError, match="won before it begins"):
        rules(deal).start(len(deal), save=tmp_path / "won.game")
    assert not list(tmp_path.iterdir())
