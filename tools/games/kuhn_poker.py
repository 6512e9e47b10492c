"""kuhn_poker.rules by hand. `play` gives the winner's seat, and the smaller stake, which is what the winner gains."""

import random
from dataclasses import dataclass


@dataclass
class Player:
    card: int = 0
    stake: int = 1


def showdown(players: list[Player]) -> int:
    return max(range(2), key=lambda seat: players[seat].card)


def answer_bet(players: list[Player], seat: int) -> int:
    if not random.choice([True, False]):
        return 1 - seat
    players[seat].stake += 1
    return showdown(players)


def play() -> tuple[int | None, int]:
    players = [Player(), Player()]
    deck = [1, 2, 3]
    random.shuffle(deck)
    for player in players:
        player.card = deck.pop()
    for seat, player in enumerate(players):
        if random.choice([True, False]):
            player.stake += 1
            return answer_bet(players, 1 - seat), players[1 - seat].stake
    return showdown(players), 1
