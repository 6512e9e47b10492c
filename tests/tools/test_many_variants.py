"""The house rules that tools/benchmark_loop.py times still fit the game that they change."""

from many_variants import write_game

import referee


def test_all_thirty_load_together_without_a_warning(tmp_path):
    game = write_game(tmp_path / "game", 30)
    variants = sorted(path.stem for path in (game / "variants").iterdir())
    assert len(variants) == 30
    assert referee.load(game, variants).check() == []
