import pytest
from click.testing import CliRunner

from referee.cli import referee


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in an empty folder, after writing any `files` there."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, files=(), input=None, status=0):
        for name, text in dict(files).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        result = CliRunner().invoke(referee, arguments, input=input, env={"REFEREE_DEBUG": "1"}, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
