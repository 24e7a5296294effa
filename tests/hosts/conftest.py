import pytest

from xlhyper.cli import main


@pytest.fixture
def xlhyper(capsys):
    """Run the command. Gives its exit status and all that it said."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        said = capsys.readouterr()
        assert said.err.count("\n") <= 1
        return status, said.out + said.err

    return run


@pytest.fixture
def profile(tmp_path, monkeypatch):
    """Of a user whose name is outside every code page but UTF-8."""
    profile = tmp_path / "Zoë 遊戯 שם"
    for name, folder in {"USERPROFILE": "", "APPDATA": "AppData/Roaming", "TEMP": "Temp", "TMP": "Temp"}.items():
        (profile / folder).mkdir(parents=True, exist_ok=True)
        monkeypatch.setenv(name, str(profile / folder))
    monkeypatch.setattr("xlhyper.hosts.calc.install._find_unopkg", lambda: None)
    return profile
