"""The entry in the desktop's menu."""

import configparser
import shlex
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")


@pytest.fixture
def shared_data(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path


def entry_in(folder):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(folder / "applications/sectorsmith.desktop")
    return parser["Desktop Entry"]


def test_the_entry_starts_this_installation_and_can_be_taken_away_again(cli, shared_data):
    assert cli("desktop")[0] == 0
    entry = entry_in(shared_data)
    assert (shared_data / f"icons/hicolor/scalable/apps/{entry['Icon']}.svg").is_file()
    command = shlex.split(entry["Exec"].replace("%f", "--version"))
    assert subprocess.check_output(command, text=True).startswith("sectorsmith ")

    assert cli("desktop", "--remove")[0] == cli("desktop", "--remove")[0] == 0
    assert [each for each in shared_data.rglob("*") if each.is_file()] == []


def test_an_odd_path_is_quoted_as_the_specification_says(cli, shared_data, monkeypatch):
    monkeypatch.setattr(sys, "executable", '/my $tools/100% "new"/python')
    cli("desktop")
    assert entry_in(shared_data)["Exec"].startswith(r'"/my \\$tools/100%% \\"new\\"/python" ')
