"""What `referee serve` says when it cannot start."""

import os
import socket
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from referee.cli.serve import serve_command
from support import fails
from visiting import command, serving


@pytest.mark.parametrize("module", ["starlette", "uvicorn", "jinja2"])
def test_without_the_extra_it_says_how_to_install_it(monkeypatch, tmp_path, module):
    monkeypatch.setitem(sys.modules, module, None)
    with fails("missing-extra", 'pip install ".[web]"'):
        serve_command.main(["--games", str(tmp_path), "--port", "0"], standalone_mode=False)


@pytest.mark.parametrize(
    ("name", "faulty", "sound"), [("starlette", "0.52.1", "1.0.0"), ("uvicorn", "0.32.0", "0.32.1")]
)
def test_the_extra_leaves_out_versions_that_fail_the_tests_in_test_guard(name, faulty, sound):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    allowed = {each.name: each.specifier for each in map(Requirement, project["optional-dependencies"]["web"])}
    assert list(allowed[name].filter([faulty, sound])) == [sound]


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = command("serve", "--games", tmp_path, "--port", taken.getsockname()[1], status=1)
    assert "error[cannot-serve]" in said
    assert "--port" in said


def test_a_games_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert "--games" in command("serve", "--games", tmp_path / "file", "--port", 0, status=1)


def test_a_ruleset_that_does_not_load(tmp_path, write):
    assert "main.rules:1" in command("serve", write("rule ("), "--games", tmp_path, "--port", 0, status=1)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "a.example",
        "ftp://a.example",
        "https://",
        "https://[",
        "https://a b.example",
        "https://a.example/games",
        "https://a.example?b",
        "https://a.example:",
        "https://a.example:99999",
        "https://:word@a.example",
    ],
)
def test_a_bad_url(tmp_path, url):
    result = CliRunner().invoke(serve_command, ["--url", url, "--port", "0", str(tmp_path / "absent")])
    assert (result.exit_code, "with no path" in result.output) == (2, True)


def test_scripts_keep_their_media_type_whatever_the_system_says(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes\nfor ending in ('.js', '.css', '.svg'):\n    mimetypes.add_type('text/plain', ending)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with serving(tmp_path, {}) as server:
        found = [server.client.get(f"/static/{name}") for name in ("live.js", "base.css", "icon.svg")]
    types = [response.headers["content-type"].partition(";")[0] for response in found]
    assert types == ["text/javascript", "text/css", "image/svg+xml"]
