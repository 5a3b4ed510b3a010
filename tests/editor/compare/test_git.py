"""Two people and real git, whose configuration is kept in the test's folder."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from msgspec.structs import replace

from editor.checks.runner import problems_in
from editor.compare.conflict_markers import versions_in
from editor.edits.level import rooms
from editor.edits.level.corners import set_corner
from editor.edits.level.placeables import PlaceableKind
from editor.edits.level.textures import add_sheet, with_mirrored
from editor.edits.paths import in_animation, in_item, in_object, setting
from engine.model.animation import Marker
from engine.model.art import Asset, Sound
from engine.model.base import Table
from engine.model.commands import PlaySound
from engine.model.room import Side
from formats.opening import open_path
from formats.project.source import ProjectSource
from tests.editor.compare import edits as do
from tests.small import small

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


class Team:
    def __init__(self, top, cli):
        self.top, self.folder, self.cli = top, top / "our game", cli

    def git(self, *arguments):
        return subprocess.run(["git", *arguments], cwd=self.top, capture_output=True, text=True)

    def commit(self):
        assert not self.git("add", "-A").returncode and not self.git("commit", "-qm.").returncode

    def merge(self, base, ours, theirs, driver=True):
        if isinstance(base, Path):
            shutil.copytree(base, self.folder)
        else:
            ProjectSource.create(base, self.folder)
        self.git("init", "-qb", "main")
        if driver:
            assert self.cli("merge", "--set-up", self.folder)[0] == 0
        self.commit()
        for branch, edits in (("theirs", theirs), ("ours", ours)):
            self.git("checkout", "-qb", branch, "main")
            if callable(edits):
                edits()
            else:
                source = open_path(self.folder)
                source.save(do.edited(source.project, *edits), self.folder)
            self.commit()
        return self.git("merge", "--no-edit", "theirs")

    @property
    def project(self):
        source = open_path(self.folder)
        assert not source.unread
        return source.project


@pytest.fixture
def team(tmp_path, monkeypatch, cli):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    (tmp_path / "config").write_text("[user]\nname = Test\nemail = test@example.invalid\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    (tmp_path / "repository").mkdir()
    return Team(tmp_path / "repository", cli)


@pytest.fixture(scope="module")
def few_objects(tomb):
    objects = Table(tomb.objects[name] for name in ("wolf", "door", "bat"))
    return replace(tomb, objects=objects, assets=Table())


def sound(name):
    file = Asset.from_bytes(f"sounds/{name}.wav", name.encode())
    new = Sound(name, name, (file.id,))
    return lambda it: replace(it, sounds=it.sounds.put(new), assets=it.assets.put(file))


def test_plain_git_merges_work_in_different_places_and_additions_anywhere(team, few_objects):
    def work(who, room, kind, tile, row):
        return [
            do.floor(room, (2, 3)),
            in_object(kind, setting(health=77)),
            do.place(f"item-{who}", "vault", (2, row), kind),
            do.place(f"other-{who}", "hall", (4, row + 4), kind),
            do.place(f"camera-{who}", room, (2, 2), what=PlaceableKind.CAMERA),
            do.pad(f"pad-{who}", "den", (3, row), f"item-{who}"),
            do.pad(f"trap-{who}", "hall", (5, row + 4), "door-1"),
            lambda it: add_sheet(it, who, who.encode(), (128, 64), 64),
            lambda it: with_mirrored(it, tile)[0],
            sound(who),
        ]

    ours, theirs = work("a", "hall", "wolf", "seal", 2), work("b", "den", "bat", "mosaic", 3)
    assert team.merge(few_objects, ours, theirs, driver=False).returncode == 0
    got, expected = team.project, do.edited(few_objects, *ours, *theirs)
    cameras = got.levels.first().viewpoints
    assert {each.id for each in cameras} == {"camera-a", "camera-b"}
    assert got == do.on_level(replace, viewpoints=cameras)(expected)


def test_the_driver_merges_sectors_of_one_row_and_lights_of_one_room(team, few_objects):
    ours = [do.floor("hall", (4, 6)), do.light("a", "hall", (2, 4))]
    theirs = [do.floor("hall", (4, 7)), do.light("b", "hall", (6, 4))]
    ours.append(in_item("tomb", "wolf-1", setting(name="Fang")))
    theirs.append(in_item("tomb", "wolf-1", setting(hidden=True)))
    assert team.merge(few_objects, ours, theirs).returncode == 0
    assert team.project == do.edited(few_objects, *ours, *theirs)


def test_the_driver_merges_frames_and_markers_follow(team):
    street = small("street")
    ours = [
        do.frame("ada", "freespecial", 3, delay=44),
        in_animation("ada", "freespecial", setting(dropframe=Marker(2))),
        do.insert("ada", "attack2", 2, "late.png"),
    ]
    theirs = [do.insert("ada", "freespecial", 0, "a.png"), do.insert("ada", "attack2", 0, "b.png")]
    assert team.merge(street, ours, theirs).returncode == 0
    assert team.project == do.edited(street, *ours, *theirs)
    animations = team.project.objects["ada"].animations
    assert animations["freespecial"].dropframe == Marker(3)
    assert [(it.first, it.last) for it in animations["attack2"].cancels] == [(2, 4)]


def test_a_pose_that_may_have_gone_in_on_either_side_of_an_edit_is_a_conflict(team, few_objects):
    ours = [do.frame("wolf", "stand", 20, commands=(PlaySound("chime"),))]
    done = team.merge(few_objects, ours, [do.insert("wolf", "stand", 5)])
    assert done.returncode and "Wolf: stand had poses added or removed" in done.stderr


@pytest.mark.parametrize("side", ["ours", "theirs"])
def test_a_conflict_is_named_and_marked_with_all_else_merged(team, few_objects, side):
    edits = {"ours": do.floor("hall", (4, 6)), "theirs": do.floor("hall", (4, 6), by=3)}
    rest = do.floor("hall", (4, 7)), do.floor("hall", (4, 8), (7, 3))
    done = team.merge(few_objects, [edits["ours"], rest[0]], [edits["theirs"], rest[1]])
    assert done.returncode == 1
    assert "Conflict in Hall: floor at (4, 6) was changed on both sides" in done.stderr
    hall = team.folder / "levels/tomb/rooms/hall.json"
    marked = r"<<<<<<< ours\n(?P<ours>.*\n)=======\n(?P<theirs>.*\n)>>>>>>> theirs\n"
    resolved, count = re.subn(marked, rf"\g<{side}>", hall.read_text())
    hall.write_text(resolved)
    assert (count, team.project) == (1, do.edited(few_objects, edits[side], *rest))


def test_an_imported_level_merges_with_its_faces_and_without_stale_boxes(team, shared):
    level = open_path(shared / "tr1/levels/opentomb_heavy1.PHD").project
    base = replace(level, objects=Table(), assets=Table(), sounds=Table(), tiles=Table())
    room = max(base.levels.first().rooms, key=lambda it: it.floor.size)
    ours = [do.floor(room.id, (2, 2)), do.light("a", room.id, (2, 3))]
    theirs = [do.on_level(rooms.change_room, room.id, ambient=room.ambient - 500)]
    assert team.merge(base, ours, theirs).returncode == 0
    assert team.project == do.edited(base, *ours, *theirs)
    assert team.project.levels.first().navigation is None

    team.git("checkout", "main", "--", "*/navigation.json")
    assert list(team.folder.rglob("navigation.json"))
    assert team.project.levels.first().navigation is None


def test_other_files_merge_by_lines_and_unreadable_ones_lose_nothing(team, monkeypatch):
    monkeypatch.chdir(team.top)

    def merge(name, *texts):
        for file, text in zip("oab", texts, strict=True):
            Path(file).write_text(text)
        status, _, errors = team.cli("merge", "o", "a", "b", name)
        return status, Path("a").read_text(), errors

    assert merge("notes.json", "1\n2\n3\n", "x\n2\n3\n", "1\n2\ny\n") == (0, "x\n2\ny\n", "")
    mine, yours = (f'{{"id": "a", "name": "{it}", "files": []}}\n' for it in ("Mine", "Yours"))
    status, text, errors = merge("sounds/a.json", "", mine, yours)
    assert (status, text) == (1, f"<<<<<<< ours\n{mine}=======\n{yours}>>>>>>> theirs\n")
    assert "Sounds: Mine was added on both sides" in errors
    status, text, errors = merge("sounds/a.json", mine, mine, "{")
    assert (status, text) == (2, mine) and "a.json (theirs), line 1" in errors
    assert team.cli("merge", "o", "a", "missing", "sounds/a.json")[0] == 2


def test_setting_up_needs_a_repository_and_keeps_other_attributes(team, few_objects):
    ProjectSource.create(few_objects, team.folder)
    status, _, errors = team.cli("merge", "--set-up", team.folder)
    assert status == 2 and "not in a git repository" in errors
    team.git("init", "-q")
    (team.folder / ".gitattributes").write_text("*.blend binary")
    for _ in range(2):
        assert team.cli("merge", "--set-up", team.folder)[0] == 0
    lines = (team.folder / ".gitattributes").read_text().splitlines()
    assert lines[0] == "*.blend binary" and len(lines) == len(set(lines)) == 7


def as_set_up_by_the_first_release(team):
    driver = team.git("config", "merge.sectorsmith.driver").stdout.strip()
    team.git("config", "merge.sectorsmith.driver", driver.replace("--marker-size %L ", ""))


@pytest.mark.parametrize("is_old", [False, True])
def test_markers_have_the_size_that_git_asks_for(team, few_objects, is_old):
    (team.top / ".gitattributes").write_text("*.json conflict-marker-size=12\n")
    team.merge(few_objects, [do.floor("hall", (4, 6))], [do.floor("hall", (4, 6), by=3)])
    if is_old:
        as_set_up_by_the_first_release(team)
        team.git("merge", "--abort")
        team.git("merge", "theirs")
    assert f"\n{'<' * 12} ours\n" in (team.folder / "levels/tomb/rooms/hall.json").read_text()


@pytest.mark.parametrize("agree", [True, False])
def test_a_criss_cross_merge_keeps_both_sides(team, few_objects, agree):
    first = {"ours": do.floor("hall", (4, 6)), "theirs": do.floor("hall", (4, 6), by=3)}
    later = {"ours": do.floor("hall", (3, 3)), "theirs": do.floor("hall", (5, 8))}
    team.merge(few_objects, [first["ours"]], [first["theirs"]])
    team.git("merge", "--abort")
    for side in first:
        team.git("tag", f"first-{side}", side)
    for side, other in (("theirs", "ours"), ("ours", "theirs")):
        team.git("checkout", side)
        team.git("merge", f"first-{other}")
        team.git("checkout", f"first-{'ours' if agree else side}", "--", ".")
        source = open_path(team.folder)
        source.save(later[side](source.project), team.folder)
        team.commit()
    as_set_up_by_the_first_release(team)
    assert team.git("merge", "--no-edit", "theirs").returncode == (not agree)
    hall = team.folder / "levels/tomb/rooms/hall.json"
    for side, text in zip(first, versions_in(hall.read_bytes()), strict=False):
        hall.write_bytes(text)
        assert team.project == do.edited(few_objects, first[side], *later.values())
    assert agree or side == "theirs"


def test_a_merge_with_new_problems_stops_before_its_commit(team, tomb):
    base = do.place("gone", "hall", (3, 3))(tomb)
    ours = [do.remove("gone"), do.floor("hall", (4, 6), by=-1), do.place("a", "den", (2, 2), "bat")]
    theirs = [
        do.pad("pad", "hall", (5, 3), "gone"),
        do.place("wolf", "hall", (4, 6)),
        do.place("b", "den", (3, 2), "bat"),
    ]
    done = team.merge(base, ours, theirs)
    assert done.returncode == 1
    for words in ("does not exist", "Wolf 3 is floating", "Two items are called Bat"):
        assert words in done.stderr and words in team.cli("check", team.folder)[1]
    assert team.git("commit", "-m.").returncode == 1
    source = open_path(team.folder)
    project = source.project
    while problem := next(filter(None, problems_in(project, source)), None):
        project = problem.apply_fix(project)
    source.save(project, team.folder)
    team.commit()
    assert team.git("rev-parse", "HEAD^2").returncode == 0


def test_a_hook_that_is_there_already_is_left_alone(team, few_objects):
    ProjectSource.create(few_objects, team.folder)
    team.git("init", "-q")
    hook = team.top / ".git/hooks/pre-commit"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text("mine")
    status, said, _ = team.cli("merge", "--set-up", team.folder)
    assert (status, hook.read_text()) == (0, "mine") and "merge --check" in said


def test_a_file_of_version_1_merges_with_one_of_version_2(team, monkeypatch):
    monkeypatch.chdir(team.top)
    for file, version, name in (("o", 1, "Old"), ("a", 1, "New"), ("b", 2, "Old")):
        Path(file).write_text(json.dumps({"version": version, "name": name, "rules": "tr1"}))
    assert team.cli("merge", "o", "a", "b", "project.json")[0] == 0
    assert json.loads(Path("a").read_text()) == {"version": 2, "name": "New", "rules": "tr1"}


def test_a_squash_with_new_problems_is_not_committed_and_a_rebase_reports_them(team, tomb):
    base = do.place("gone", "hall", (3, 3))(tomb)
    team.merge(base, [do.remove("gone")], [do.pad("pad", "hall", (5, 3), "gone")])
    team.git("merge", "--abort")
    assert team.git("merge", "--squash", "theirs").returncode == 0
    done = team.git("commit", "-m.")
    assert done.returncode == 1 and "does not exist" in done.stderr
    team.git("reset", "--hard")
    done = team.git("pull", "--rebase", ".", "theirs")
    assert "This rebase has made problems" in done.stderr and "does not exist" in done.stderr
    assert team.git("commit", "--amend", "-mAgain").stderr == ""


@pytest.mark.parametrize("older", ["ours", "theirs"])
def test_a_room_of_version_1_merges_with_an_edit_in_version_2(team, older):
    base = Path(__file__).parents[2] / "frozen/version-1/rooms"
    porch = open_path(base).project.levels.first().rooms.by_id()[0]

    def raise_as_version_1():
        (path,) = team.folder.glob(f"levels/*/rooms/{porch.id}.json")
        fields = json.loads(path.read_text())
        fields["floor"][1][1] += 1
        path.write_text(json.dumps(fields))

    def fold(project):
        level = project.levels.first()
        room = set_corner(level.rooms[porch.id], [(2, 2)], Side.FLOOR, 0, 300)
        level = replace(level, rooms=level.rooms.put(room))
        return replace(project, levels=project.levels.put(level))

    sides = (raise_as_version_1, [fold])
    assert team.merge(base, *(sides if older == "ours" else sides[::-1])).returncode == 0
    merged = team.project.levels.first().rooms[porch.id]
    assert merged.floor[1, 1] == porch.floor[1, 1] + 1
    assert merged.floor_corners[2, 2].tolist() == [300, *porch.floor_corners[2, 2, 1:]]
    assert merged.floor_diagonal[2, 2]
