"""four_in_a_row.rules by hand. `play` gives the winner's seat, and the number of moves."""

import random

WIDTH, HEIGHT = 7, 6
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]
EMPTY, RED, YELLOW = "empty", "red", "yellow"

Board = list[list[str]]


def disc_at(board: Board, column: int, row: int) -> str:
    if 0 <= column < WIDTH and 0 <= row < HEIGHT:
        return board[column][row]
    return EMPTY


def open_columns(board: Board) -> list[int]:
    return [column for column in range(WIDTH) if board[column][HEIGHT - 1] == EMPTY]


def drop_disc(board: Board, column: int, disc: str) -> int:
    row = 0
    while board[column][row] != EMPTY:
        row += 1
    board[column][row] = disc
    return row


def run_length(board: Board, column: int, row: int, across: int, up: int, disc: str) -> int:
    length = 0
    for distance in range(1, 4):
        if disc_at(board, column + across * distance, row + up * distance) != disc:
            break
        length += 1
    return length


def makes_four(board: Board, column: int, row: int, disc: str) -> bool:
    for across, up in DIRECTIONS:
        ahead = run_length(board, column, row, across, up, disc)
        behind = run_length(board, column, row, -across, -up, disc)
        if 1 + ahead + behind >= 4:
            return True
    return False


def play() -> tuple[int | None, int]:
    board = [[EMPTY for _ in range(HEIGHT)] for _ in range(WIDTH)]
    moves = player = 0
    while open_columns(board):
        disc = RED if player == 0 else YELLOW
        column = random.choice(open_columns(board))
        row = drop_disc(board, column, disc)
        moves += 1
        if makes_four(board, column, row, disc):
            return player, moves
        player = 1 - player
    return None, moves
