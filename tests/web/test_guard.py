"""Who may ask the server for what, how much, and what it lets a browser do."""

import asyncio
import html
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request

from referee.web import limits
from referee.web.guard import Address, read_form
from visiting import RULESETS, begin, serving

MARKUP = "<x-y a=\"1\" b='2'>&amp;"
OWNERS_PAGES = ("", "games/vote/new", "games/vote/rulings")


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.mark.parametrize(
    ("address", "is_local"),
    [
        (Address("127.0.0.1"), True),
        (Address("::1"), True),
        (Address("LocalHost"), True),
        (Address("0.0.0.0"), False),
        (Address("::"), False),
        (Address("192.0.2.7"), False),
        (Address("table.example"), False),
        (Address("127.0.0.1", "https://table.example"), False),
    ],
)
def test_only_loopback_does_without_the_owners_link(address, is_local):
    assert address.is_local(Headers({"host": "localhost"})) is is_local


@pytest.mark.parametrize(
    ("address", "known", "foreign"),
    [
        (
            Address("127.0.0.1"),
            ["localhost:80", "[::1]:80"],
            ["192.0.2.7", "localhost.example", "a@localhost", "", "["],
        ),
        (Address("0.0.0.0"), ["192.0.2.7:8000", "[2001:db8::1]"], ["other.example", "192.0.2.7.example"]),
        (Address("::1", "https://table.example"), ["Table.example:443"], ["a.table.example", "table.example/x"]),
    ],
)
def test_the_names_that_a_server_goes_by(address, known, foreign):
    assert list(filter(address.accepts_host, known + foreign)) == known


def test_behind_a_proxy_the_owners_link_is_needed(tmp_path):
    with serving(tmp_path, {"vote": RULESETS["vote"]}, "--url", "https://Table.example:443/") as server:
        client = server.client
        for page in OWNERS_PAGES:
            statuses = [client.get(home + page).status_code for home in ("/", "/owner/guess/", server.owner)]
            assert statuses == [403, 403, 200]
        assert client.post("/games/vote/new", data={"do": "solo"}).status_code == 403
        assert not list(server.games.glob("*.game"))
        ann, _, _, host = begin(server, "vote")
        assert f"https://table.example{ann.path}" in host.page("links")
        proxied = {"host": "table.example", "origin": "https://table.example", "x-forwarded-for": "192.0.2.7"}
        assert client.post(ann.path + "chat", data={"room": "Den", "text": "hi"}, headers=proxied).status_code == 303


@pytest.mark.parametrize("header", ["Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via"])
def test_a_proxy_that_was_not_announced_needs_it_too(server, header):
    for page in OWNERS_PAGES:
        assert server.client.get("/" + page, headers={header: "x"}).status_code == 403


def test_games_under_way_need_it_even_at_home(server):
    name = begin(server, "vote")[-1].save().stem
    assert [name in server.client.get(home).text for home in ("/", server.owner)] == [False, True]
    assert server.client.post("/reopen", data={"game": name}).status_code == 403


def test_visitors_never_name_a_path(server):
    client, save = server.client, begin(server, "vote")[-1].save()
    ruleset = str(server.games.parent / "vote")
    paths = [f"/games/{name}/new" for name in (ruleset, ruleset.replace("/", "%2F"), "%2E%2E", "%00")]
    paths += [f"/static/{name}" for name in ("%2E%2E/app.py", "..%2Fapp.py", save, "%00", "", "x" * 5000)]
    assert [client.get(path).status_code for path in paths] == [404] * len(paths)
    for name in (save.with_suffix(""), f"../games/{save.stem}", "tables.sqlite", "\0"):
        assert client.post(server.owner + "reopen", data={"game": str(name)}).status_code == 404
    variant = server.games.parent / "loud.rules"
    variant.write_text('before play:\n    tell everyone: "LOUD"\n')
    assert "LOUD" not in begin(server, "vote", **{"with": str(variant)})[0].page()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "https://other.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"host": "other.example"}, 421),
        ({"host": "other.example", "origin": "http://other.example"}, 421),
    ],
)
def test_a_post_from_elsewhere_changes_nothing(server, headers, status):
    ann = begin(server, "vote")[0]
    form = {"ticket": ann.field("ticket"), "answer": 5}
    assert server.client.post(ann.path + "answer", data=form, headers=headers).status_code == status
    assert server.client.get(ann.path, headers=headers).status_code == (421 if status == 421 else 200)
    assert ann.field("ticket") == form["ticket"]
    own = {"origin": server.origin, "sec-fetch-site": "same-origin"}
    assert server.client.post(ann.path + "answer", data=form, headers=own).status_code == 303
    assert ann.field("ticket") is None


def test_every_response_carries_the_policies(server):
    ann = begin(server, "vote")[0]
    responses = [server.client.get(path) for path in ("/", "/lost", "/static/live.js", ann.path, ann.path[:-1])]
    responses += [server.client.get("/", headers={"host": "other.example"}), server.client.head(ann.path + "events")]
    for response in responses:
        policy = dict(part.split(maxsplit=1) for part in response.headers["content-security-policy"].split(";"))
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert set(policy.values()) == {"'none'", "'self'"}
        assert response.headers["referrer-policy"] == "strict-origin"
        assert response.headers["x-content-type-options"] == "nosniff"
    assert ann.get().headers["cache-control"] == "no-store"


def test_all_text_is_escaped(server):
    player, _, host = begin(server, "echo", [MARKUP, "bob"])
    with player.stream() as stream:
        player.answer(MARKUP)
        player.say(MARKUP, "chat " + MARKUP)
        texts = [stream.until("chat &lt;")]
    texts += [player.page(), player.page("story"), *map(host.page, ("", "links", "why/1", "as/1/"))]
    texts += [server.client.get(server.owner).text]
    texts += [server.client.post("/games/vote/new", data={"name.1": MARKUP, "set.rounds": MARKUP}).text]
    player.answer("move")
    texts += [player.post("answer", ticket=player.field("ticket"), **{"answer.steps": MARKUP}).json()["form"]]
    for text in texts:
        assert MARKUP in html.unescape(text)
        assert not [part for part in ("<x-y", 'a="1"', "b='2'") if part in text]


def test_a_room_with_an_unprintable_name_can_be_used(server):
    ann, bob, _ = begin(server, "echo", ["ann", "bob"])
    ann.answer("a\u202e  b")
    ann.say(ann.field("room"), "said-it")
    assert bob.page().count("said-it") == bob.page().count('name="room"') == 1


def test_bodies_are_limited(server):
    ann = begin(server, "vote")[0]
    large = b"text=" + b"x" * limits.BODY_BYTES
    for body in (large, iter([large[:99], large[99:]]), b"a=&" * (limits.FORM_FIELDS + 1)):
        response = server.client.post(ann.path + "chat", content=body, headers={"connection": "close"})
        assert (response.status_code, "A form is limited" in response.text) == (413, True)
    assert server.client.post(ann.path + "chat", content=b"room=Den&text=\xff%ff%00%").status_code == 303


def test_a_links_streams_are_limited(server):
    ann, bob, _, _ = begin(server, "vote")
    with ExitStack() as streams:
        opened = [streams.enter_context(ann.stream()) for _ in range(limits.STREAMS_A_LINK)]
        assert all("Bid 1" in stream.first for stream in opened)
        assert server.client.head(ann.path + "events").status_code == 429
        assert server.client.head(bob.path + "events").status_code == 200
    assert any(server.client.head(ann.path + "events").status_code == 200 for _ in range(5_000))


def test_a_body_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.01)
    reading = read_form(Request({"type": "http"}, asyncio.Event().wait))
    # On a thread of its own, since the browser's tests can leave an event loop running on this one.
    with ThreadPoolExecutor(1) as pool, pytest.raises(HTTPException, match="408"):
        pool.submit(asyncio.run, reading).result()
