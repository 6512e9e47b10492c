"""deck_builder.rules by hand. `play` gives the winner's seat, and the number of turns."""

import random
from dataclasses import dataclass, field

CARDS = ["penny", "shilling", "crown", "field", "farm", "castle", "scholar", "fair", "workshop"]
COSTS = dict(zip(CARDS, [0, 3, 6, 2, 5, 8, 4, 5, 3], strict=True))
COINS = {"penny": 1, "shilling": 2, "crown": 3}
LAND = {"field": 1, "farm": 3, "castle": 6}
ACTIONS = ["scholar", "fair", "workshop"]

Supply = dict[str, int]


@dataclass
class Player:
    deck: list[str] = field(default_factory=list)
    hand: list[str] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)


def choose_or_decline(options: list[str]) -> str | None:
    return random.choice([*options, None]) if options else None


def draw(player: Player, how_many: int) -> None:
    for _ in range(how_many):
        if not player.deck:
            if not player.discards:
                break
            player.deck, player.discards = player.discards, []
            random.shuffle(player.deck)
        player.hand.append(player.deck.pop())


def affordable(supply: Supply, money: int) -> list[str]:
    return [card for card in CARDS if supply[card] > 0 and COSTS[card] <= money]


def gain(supply: Supply, player: Player, card: str) -> None:
    supply[card] -= 1
    player.discards.append(card)


def take_turn(supply: Supply, player: Player) -> None:
    money = 0
    action = choose_or_decline(list({card for card in player.hand if card in ACTIONS}))
    if action == "scholar":
        draw(player, 3)
    elif action == "fair":
        draw(player, 1)
        money += 2
    elif action == "workshop":
        gift = choose_or_decline(affordable(supply, 4))
        if gift is not None:
            gain(supply, player, gift)
    for card in player.hand:
        money += COINS.get(card, 0)
    purchase = choose_or_decline(affordable(supply, money))
    if purchase is not None:
        gain(supply, player, purchase)
    player.discards += player.hand
    player.hand = []
    draw(player, 5)


def score(player: Player) -> int:
    return sum(LAND.get(card, 0) for card in player.deck + player.hand + player.discards)


def game_over(supply: Supply) -> bool:
    return supply["castle"] == 0 or sum(1 for card in CARDS if supply[card] == 0) >= 3


def play() -> tuple[int | None, int]:
    supply = dict.fromkeys(CARDS, 10)
    players = [Player(), Player()]
    for player in players:
        player.deck = ["penny"] * 7 + ["field"] * 3
        random.shuffle(player.deck)
        draw(player, 5)
    turns = current = 0
    while not game_over(supply):
        take_turn(supply, players[current])
        turns += 1
        current = (current + 1) % len(players)
    return max(range(len(players)), key=lambda seat: score(players[seat])), turns
