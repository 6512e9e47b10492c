"""Runs the manual's examples, and checks that it leaves nothing out.

Each page runs in an empty folder of its own, block by block:

- a block with `title="PATH"` is written to that path;
- in a `console` block, each `$ referee …` is run, and must print the lines under it. `...` stands for any
  text, and what follows a prompt's `>` is typed in;
- a `python` block is executed and a `pycon` block is a doctest, all in one namespace;
- any other block is only for reading.
"""

import doctest
import io
import re
import shlex
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple, get_args

import click
import pytest

import referee
from referee import cli
from referee.checker.builtins import BUILTINS
from referee.diagnostics import Code
from referee.runtime import limits
from referee.syntax.words import DECLARATIONS, RESERVED
from referee.web import limits as web_limits

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r'^```(?P<language>\w*)(?: title="(?P<title>.+)")?\n(?P<text>(?s:.*?))^```$', re.MULTILINE)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Command(NamedTuple):
    line: str
    shown: str

    def run(self) -> tuple[object, str]:
        program, *words = shlex.split(self.line, comments=True)
        assert program == "referee", f"Only referee can be run; put `{self.line}` in an `sh` block."
        typed = re.findall(r"(?:^| )>(?: (.*))?$", self.shown, re.MULTILINE) if words[0] == "play" else []
        output = io.StringIO()  # CliRunner would not keep the two streams in order
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(output), redirect_stderr(output):
            patch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
            patch.setenv("COLUMNS", "100")
            patch.setenv("REFEREE_DEBUG", "1")
            with pytest.raises(SystemExit) as ending:
                cli.referee.main(words, prog_name="referee")
        return ending.value.code, trimmed(output.getvalue())

    def shows(self, output: str) -> bool:
        pattern = "".join(
            r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
            for line in self.shown.splitlines()
        )
        return re.fullmatch(pattern, output) is not None

    @property
    def may_fail(self) -> bool:
        return re.search(r"^(error|::error|Error|warning|FAILED)", self.shown, re.MULTILINE) is not None


def trimmed(output: str) -> str:
    return "".join(f"{line.rstrip()}\n" for line in output.rstrip().splitlines())


def commands_in(block: str) -> Iterator[Command]:
    for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        line, _, shown = part.partition("\n")
        yield Command(line, trimmed(shown))


def read(*names: str) -> str:
    return "".join(page.read_text(encoding="utf-8") for page in PAGES if page.name in names)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_the_examples_do_what_the_page_shows(page: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch):
    monkeypatch.chdir(tmp_path)
    source = page.read_text(encoding="utf-8")
    namespace: dict[str, object] = {}
    for block in FENCE.finditer(source):
        line = source.count("\n", 0, block.start("text"))
        if block["title"]:
            Path(block["title"]).parent.mkdir(parents=True, exist_ok=True)
            Path(block["title"]).write_text(block["text"], encoding="utf-8")
        elif block["language"] == "console":
            for command in commands_in(block["text"]):
                status, output = command.run()
                where = f"{page.name}:{line}: $ {command.line}"
                assert command.shows(output), f"{where}\nprints\n{output}\nand not\n{command.shown}"
                assert status == 0 or command.may_fail, f"{where}\nexits with {status}:\n{output}"
        elif block["language"] == "python":
            exec(compile("\n" * line + block["text"], page, "exec"), namespace)
        elif block["language"] == "pycon":
            session = doctest.DocTestParser().get_doctest(block["text"], namespace, page.name, str(page), line)
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            report: list[str] = []
            assert not runner.run(session, out=report.append, clear_globs=False).failed, "".join(report)
            namespace = session.globs


@each_page
def test_links_lead_somewhere(page: Path):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    broken = []
    for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_tutorial_shows_the_rules_that_new_makes():
    blocks = list(FENCE.finditer(read("tutorial.md")))
    for name in ("dive.rules", "game.rules"):
        first = next(block["text"] for block in blocks if block["title"] == f"pearls/{name}")
        assert first == (ROOT / "starter" / name).read_text(encoding="utf-8")


def test_each_diagnostic_code_has_an_entry():
    assert sorted(re.findall(r"^### `(.+)`$", read("errors.md"), re.MULTILINE)) == sorted(get_args(Code))


def test_the_published_reserved_words_are_the_real_ones():
    published = FENCE.search(read("language.md").partition("### Reserved words")[2])
    assert published
    assert set(published["text"].split()) == RESERVED


def test_each_built_in_has_a_row():
    section = read("language.md").partition("### Built-in functions")[2].partition("\n#")[0]
    first_cells = re.findall(r"^\|(.+?)\|", section, re.MULTILINE)
    assert set(re.findall(r"`(\w+)\(", " ".join(first_cells))) == set(BUILTINS)


def test_each_declaration_is_shown():
    manual = read("language.md")
    assert [word for word in DECLARATIONS if not re.search(rf"`{word}\b", manual)] == []


def test_each_command_and_option_is_described():
    manual = read("commands.md", "saves.md", "ci.md", "import.md", "examples.md", "serve.md", "editors.md", "book.md")
    context = click.Context(cli.referee)
    wanted = set()
    for name in cli.referee.list_commands(context):
        options = [each for each in cli.referee.get_command(context, name).params if isinstance(each, click.Option)]
        wanted |= {f"referee {name}", *(option.opts[-1] for option in options)}
    assert sorted(words for words in wanted if not re.search(rf"{words}\b", manual)) == []


def test_each_public_name_is_described():
    manual = read("python.md", "saves.md")
    names = [*referee.__all__, *dir(referee.Ruleset), *dir(referee.Game), *referee.Question.__annotations__]
    public = [name for name in names if not name.startswith("_")]
    assert [name for name in public if not re.search(rf"[`.]{name}\b", manual)] == []


@pytest.mark.parametrize(("page", "module"), [("limits.md", limits), ("serve.md", web_limits)])
def test_each_limit_is_listed_with_its_value(page, module):
    listed = re.findall(r"^\|.+?\| ([0-9,]+).*\| `(\w+)` \|$", read(page), re.MULTILINE)
    real = {name: f"{value:,}" for name, value in vars(module).items() if name.isupper() and name != "TOO_BIG"}
    assert {name: value for value, name in listed} == real
