"""goofspiel.rules by hand. `play` gives the winner's seat, and the first player's score."""

import random

CARDS = 13


class Player:
    def __init__(self) -> None:
        self.hand = list(range(1, CARDS + 1))
        self.score = 0


def auction(players: list[Player], prize: int) -> None:
    bids = {}
    for player in players:
        bid = random.choice(player.hand)
        player.hand.remove(bid)
        bids[player] = bid
    highest = max(bids.values())
    winners = [player for player in players if bids[player] == highest]
    if len(winners) == 1:
        winners[0].score += prize


def play() -> tuple[int | None, int]:
    players = [Player(), Player()]
    prizes = list(range(1, CARDS + 1))
    random.shuffle(prizes)
    for prize in prizes:
        auction(players, prize)
    best = max(player.score for player in players)
    leaders = [player for player in players if player.score == best]
    return None if len(leaders) > 1 else players.index(leaders[0]), players[0].score
