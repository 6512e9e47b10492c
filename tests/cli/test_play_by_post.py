import json

import pytest

VOTE = """
state Player.voted: Player or nothing = nothing

rule play() -> whole:
    for round in 1..2:
        tell everyone: "Round {round}."
        together for p in players:
            ask p for optional vote from players: "Whom?"
                require vote != p, "Not yourself."
            p.voted = vote
        for p in players:
            tell p: "You chose {p.voted}."
    ask host for points as map of Player to 0..9: "Points?"
        bot {}
    give sum(values(points))
"""


@pytest.fixture
def post(cli):
    cli("start", "a.rules", "a.game", "--players", "ann,bob,cy", files={"a.rules": VOTE})
    return lambda command, *rest, **options: cli(command, "a.game", *rest, **options)


def test_the_host_sees_who_has_not_answered_and_a_player_does_not(post):
    before = post("show", "--as", "cy").stdout, post("show", "--as", "cy", "--json").stdout
    post("answer", "--as", "ann", "BOB")
    assert post("show").stdout == "ann has answered vote: bob\nWaiting for vote (optional): bob, cy\n"
    assert (post("show", "--as", "cy").stdout, post("show", "--as", "cy", "--json").stdout) == before


def test_an_illegal_or_stale_answer_changes_nothing(post, tmp_path):
    post("answer", "--decline-all")
    saved = (tmp_path / "a.game").read_bytes()
    assert "Not yourself." in post("answer", "--as", "ann", "ann", status=1).stderr
    assert "now at question 2" in post("answer", "--as", "ann", "bob", "--question", "1", status=1).stderr
    assert "not being asked" in post("answer", "5", status=1).stderr
    assert (tmp_path / "a.game").read_bytes() == saved


def test_declining_all_stops_at_the_end_of_the_round_and_a_form_is_yaml(post):
    assert post("answer", "--decline-all").stdout.startswith("Declined 3 questions.")
    post("answer", "--as", "ann", "nothing")
    post("answer", "--as", "bob", "--decline")
    post("answer", "--decline-all")
    ended = json.loads(post("answer", "{ann: 2, cy: 5}", "--json").stdout)
    assert ended == {"over": True, "result": 7, "questions": []}


def test_new_messages_are_copied_out_once_and_again_after_an_undo(post):
    def new():
        return json.loads(post("log", "--new", "--json").stdout)["logs"]["ann"]

    assert new() == ["Round 1."]
    assert new() == []
    post("answer", "--decline-all")
    assert new() == ["You chose nothing.", "Round 2."]
    post("undo", "--of", "ann")
    post("answer", "--as", "ann", "cy")
    assert new() == ["The host has taken the game back to an earlier point.", "You chose cy.", "Round 2."]
    assert "(to bob) You chose nothing." in post("log").stdout


def test_starting_never_overwrites(cli, post, tmp_path):
    saved = (tmp_path / "a.game").read_bytes()
    assert "already-exists" in cli("start", "a.rules", "a.game", status=1).stderr
    assert "already-exists" in cli("play", "a.rules", "--save", "a.game", status=1).stderr
    assert (tmp_path / "a.game").read_bytes() == saved
    assert sorted(path.name for path in tmp_path.iterdir() if "game" in path.name) == ["a.game"]


def test_upgrade_takes_new_wording(post):
    post("answer", "--decline-all")
    post("upgrade", files={"a.rules": VOTE.replace("Round", "Turn")})
    assert post("log", "--as", "ann").stdout.startswith("Turn 1.")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("vote != p", "vote == p", "Step 1 (ann answers `vote` with bob) differs: that answer is refused"),
        (
            "vote",
            "ballot",
            "Step 1 (ann answers `vote` with bob) differs: at that point the rules ask ann for `ballot`",
        ),
        ("You chose", "{roll d6}", "Step 3 (cy answers `vote` with nothing) differs: the dice"),
        ("Round {round}", "{roll d6}", "Step 0 (the start) differs"),
        ("1..2", "1..1", "after it the rules ask host for `points`"),
    ],
)
def test_upgrade_names_the_first_step_that_differs(post, tmp_path, old, new, words):
    post("answer", "--as", "ann", "bob")
    post("answer", "--decline-all")
    saved = (tmp_path / "a.game").read_bytes()
    assert words in post("upgrade", files={"a.rules": VOTE.replace(old, new)}, status=1).stderr
    assert (tmp_path / "a.game").read_bytes() == saved
