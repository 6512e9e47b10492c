"""hearts.rules by hand. `play` gives the winner's seat, and the first player's points."""

import random
from dataclasses import dataclass, field
from typing import NamedTuple

SUITS = ["clubs", "diamonds", "hearts", "spades"]


class Card(NamedTuple):
    rank: int
    suit: str


@dataclass
class Player:
    hand: list[Card] = field(default_factory=list)
    points: int = 0


class Play(NamedTuple):
    seat: int
    card: Card


QUEEN_OF_SPADES, TWO_OF_CLUBS = Card(12, "spades"), Card(2, "clubs")


def deal(players: list[Player]) -> None:
    deck = [Card(rank, suit) for suit in SUITS for rank in range(2, 15)]
    random.shuffle(deck)
    for player in players:
        player.hand, deck = deck[:13], deck[13:]


def legal_cards(player: Player, trick: list[Play]) -> list[Card]:
    if not trick:
        return player.hand
    led = trick[0].card.suit
    following = [card for card in player.hand if card.suit == led]
    return following or player.hand


def points_for(card: Card) -> int:
    if card.suit == "hearts":
        return 1
    if card == QUEEN_OF_SPADES:
        return 13
    return 0


def play_trick(players: list[Player], leader: int) -> int:
    trick: list[Play] = []
    seat = leader
    for _ in players:
        card = random.choice(legal_cards(players[seat], trick))
        players[seat].hand.remove(card)
        trick.append(Play(seat, card))
        seat = (seat + 1) % len(players)
    led = trick[0].card.suit
    best = max((each for each in trick if each.card.suit == led), key=lambda each: each.card.rank)
    players[best.seat].points += sum(points_for(each.card) for each in trick)
    return best.seat


def play() -> tuple[int | None, int]:
    players = [Player() for _ in range(4)]
    deal(players)
    leader = next(seat for seat, player in enumerate(players) if TWO_OF_CLUBS in player.hand)
    for _ in range(13):
        leader = play_trick(players, leader)
    if any(player.points == 26 for player in players):
        for player in players:
            player.points = 26 - player.points
    return min(range(4), key=lambda seat: players[seat].points), players[0].points
