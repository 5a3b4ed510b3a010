"""Playing on through a set. The hooks' order and what carries over are as in OpenBOR 4."""

import pytest
from msgspec.structs import replace

from engine.model.recording import Hold, Setup
from engine.model.sets import Phase
from engine.replay.history import RunHistory
from engine.script.errors import ScriptError
from tests.formats.openbor.modules import YARD
from tests.game_module import OPEN, run_until, start, tap, win

TWO = "file @a.txt, file @b.txt"
WOUND = """void main() {
    void hero = getplayerproperty(0, "entity");
    if (openborvariant("current_level") == 0) {
        changeentityproperty(hero, "health", 20);
        changeentityproperty(hero, "mp", 3);
    }
}"""


def on_tick(tick, code):
    """The files that run some code once, on a tick of the first stage."""
    test = f'openborvariant("elapsed_time") == {tick} && !getglobalvar("done")'
    return {
        "scripts/update.c": f'void main() {{ if ({test}) {{ setglobalvar("done", 1); {code} }} }}'
    }


def stage_of(game):
    return game.stage.id.removeprefix("data/").removesuffix(".txt")


def pad_of(game, number=0):
    return game.progress.pads()[number]


def test_a_run_without_a_set_ends_with_its_stage(tmp_path):
    game = start(tmp_path, TWO, level_set=None)
    win(game)
    assert (game.has_ended, stage_of(game), game.progress.phase) == (True, "a", Phase.STAGE)


def test_health_and_mp_carry_over_with_a_small_bonus(tmp_path):
    game = start(tmp_path, TWO, {"scripts/level.c": WOUND})
    win(game)
    assert (stage_of(game), game.hero.health, game.hero.x, game.has_ended) == ("b", 25, 20, False)
    assert 5 <= game.hero.energy < 10
    win(game)
    assert (game.has_ended, game.progress.phase) == (True, Phase.FINISHED)
    assert list(game.cleared) == ["data/a.txt", "data/b.txt"]


@pytest.mark.parametrize("skips", [False, True])
def test_next_counts_the_bonuses_and_restores_the_players(tmp_path, skips):
    steps = "lives 2, file @a.txt, next, file @b.txt"
    game = start(tmp_path, steps, {"scripts/level.c": WOUND}, "lifescore 11005")
    win(game)
    assert (game.progress.phase, game.actors()) == (Phase.COMPLETE, [])
    if skips:
        tap(game, "attack")
    else:
        assert run_until(game, lambda: game.progress.phase == Phase.STAGE) == 1200 + 800 + 1
    assert (pad_of(game).score, pad_of(game).lives, game.hero.health) == (12000, 3, 50)
    assert (stage_of(game), game.progress.stage_number) == ("b", 2)


def test_a_stage_listed_again_has_that_steps_limits_even_after_an_edit(tmp_path):
    game = start(tmp_path, "z 160 232, file @a.txt, z 162 200, file @a.txt")
    win(game)
    edited = replace(game.project.stages["data/a.txt"], scroll_speed=2)
    game.set_project(replace(game.project, stages=game.project.stages.put(edited)))
    assert (game.stage.far, game.stage.near, game.stage.scroll_speed) == (162, 200, 2)
    win(game)
    assert game.has_ended


@pytest.mark.parametrize(
    ("files", "goes_to"),
    [
        ({}, "b"),
        ({"a.txt": OPEN.replace("Door", "Hatch")}, "c"),
        (on_tick(5, 'jumptobranch("CELLAR");'), "c"),
        (on_tick(5, 'jumptobranch("nowhere");'), "b"),
    ],
)
def test_an_exit_or_a_script_chooses_the_branch(tmp_path, files, goes_to):
    game = start(tmp_path, f"{TWO}, end, branch cellar, file @c.txt", files)
    win(game)
    assert stage_of(game) == goes_to
    win(game)
    assert game.progress.phase == Phase.FINISHED


@pytest.mark.parametrize(
    ("code", "phase", "stage"),
    [
        ("finishlevel();", Phase.STAGE, "b"),
        ('jumptobranch("cellar", 1);', Phase.STAGE, "c"),
        ("gameover();", Phase.GAME_OVER, "a"),
        ("gotomainmenu();", Phase.GAME_OVER, "a"),
        ("gotomainmenu(1);", Phase.LOST, "a"),
        ("shutdown();", Phase.QUIT, "a"),
        ("playgame(1);", Phase.SELECT, "a"),
        ("playgame(1, 2);", Phase.STAGE, "c"),
    ],
)
def test_a_script_ends_the_stage(tmp_path, code, phase, stage):
    steps = f"{TWO}, branch cellar, file @c.txt, set Hard, file @c.txt"
    game = start(tmp_path, steps, on_tick(5, code))
    game.run(set(), 6)
    assert (game.progress.phase, stage_of(game)) == (phase, stage)


def test_a_shutdown_with_a_status_is_a_script_error(tmp_path):
    game = start(tmp_path, TWO, on_tick(5, 'shutdown(1, "no such weapon\\n");'))
    with pytest.raises(ScriptError, match="shuts the game down: no such weapon"):
        game.run(set(), 6)


def test_hooks_run_in_order_and_globals_last(tmp_path):
    def logging(name):
        more = 'openborvariant("current_level") + openborvariant("in_level") + getglobalvar("n")'
        return f'void main() {{ log("{name}" + {more} + " "); }}'

    files = {
        "scripts/loading.c": 'void oncreate() { setglobalvar("n", 0); }' + logging("loading"),
        "scripts/level.c": logging("level"),
        "scripts/endlevel.c": logging("endlevel"),
        "start.c": logging("start") + 'void ondestroy() { log("destroy "); }',
        "end.c": 'void main() { setglobalvar("n", getglobalvar("n") + 1); }',
        "a.txt": OPEN + "levelscript data/start.c\nendlevelscript data/end.c\n",
    }
    game = start(tmp_path, TWO, files)
    win(game)
    assert "".join(game.script_log()).split() == [
        *("loading000", "loading000"),
        *("loading000", "loading010", "level010", "start010", "endlevel010", "destroy"),
        *("loading101", "loading111", "level111"),
    ]


def test_scripts_read_the_sets_and_their_place_in_them(tmp_path):
    variants = ("current_set", "current_level", "current_stage", "current_branch", "maxplayers")
    values = [f'openborvariant("{it}")' for it in (*variants, "sets_count")] + [
        f'get_set_property(get_set_handle(0), openborconstant("SET_PROPERTY_{it}"))'
        for it in ("NAME", "LIVES")
    ]
    code = "".join(f'log({it} + " ");' for it in values)
    steps = "lives 4, file @a.txt, set Hard, maxplayers 3, file @a.txt, next, branch x, file @b.txt"
    game = start(tmp_path, steps, on_tick(0, code), level="data/b.txt")
    assert "".join(game.script_log()) == "1 1 2 x 3 2 Easy 4 "


@pytest.mark.parametrize(
    ("flags", "button", "ticks"),
    [("0 0", "", 300), ("0 0", "attack", 2), ("1 0", "attack", 152), ("0 1", "start", 300)],
)
def test_a_scene_lasts_as_long_as_its_gifs_unless_it_is_skipped(tmp_path, flags, button, ticks):
    scene = f"animation data/film.gif 0 0 {flags}\nvideo data/x.webm\nanimation data/film.gif\n"
    game = start(tmp_path, "file @a.txt, scene @film.txt, file @b.txt", {"film.txt": scene})
    win(game)
    assert game.progress.phase == Phase.SCENE
    game.step()
    held = [button] if button else []
    assert run_until(game, lambda: game.progress.phase == Phase.STAGE, *held) == ticks


def test_a_scenes_music_plays_on_in_a_stage_that_has_none(tmp_path):
    game = start(tmp_path, "scene @film.txt, file @a.txt, file @b.txt", from_start=True)
    assert game.progress.phase == Phase.SCENE
    tap(game, "jump")
    assert (game.progress.phase, game.display.track().file) == (Phase.STAGE, "data/tune")
    win(game)
    assert game.display.track() is None


def test_players_join_with_start_and_choose_fighter_and_remap(tmp_path):
    game = start(tmp_path, f"maxplayers 3, nosame 1, credits 4, {TWO}", options="colourselect 1")
    tap(game, "2:start", "4:start")
    assert (pad_of(game, 1).is_choosing, pad_of(game, 1).fighter.name) == (True, "Bob")
    for button in ("2:left", "2:up", "2:jump", "3:start", "3:attack", "4:attack"):
        tap(game, button)
    assert [it.name for it in game.players()] == ["Ann", "Cid", "Bob"]
    win(game)
    assert [game.display.own_remap(it) for it in game.players()] == [0, 1, 0]
    assert (stage_of(game), pad_of(game).credits) == ("b", 1)


def test_nobody_joins_after_nojoin_or_without_a_credit(tmp_path):
    barred = start(tmp_path / "1", TWO, {"a.txt": OPEN + "nojoin 1\nat 0\n"})
    broke = start(tmp_path / "2", f"credits 1, {TWO}")
    for game in (barred, broke):
        tap(game, "2:start")
        assert not pad_of(game, 1).is_choosing


def test_a_credit_continues_and_without_one_the_game_is_over(tmp_path):
    files = {"a.txt": OPEN.replace("settime 0", "settime 1")}
    game = start(tmp_path, f"lives 1, credits 2, continuescore 2, {TWO}", files)
    run_until(game, lambda: not game.players())
    assert game.time_left == 10
    tap(game, "start")
    tap(game, "attack")
    assert (game.hero.name, *pad_of(game)[3:6]) == ("Ann", 1, 1, 0)
    run_until(game, lambda: game.progress.phase == Phase.GAME_OVER)
    tap(game, "attack")
    assert (game.has_ended, game.progress.phase, list(game.cleared)) == (True, Phase.LOST, [])


def test_the_select_screen_offers_what_its_file_allows_and_keeps_the_score(tmp_path):
    steps = "file @a.txt, next, select @pick.txt, file @b.txt"
    game = start(
        tmp_path, steps, {"pick.txt": "allowselect Bob Cid\n"}, players=(), from_start=True
    )
    for button in ("right", "2:attack", "attack", "2:attack"):
        assert game.progress.phase == Phase.SELECT
        tap(game, button)
    run_until(game, game.players)
    assert [it.name for it in game.players()] == ["Bob", "Ann"]
    win(game)
    for buttons in (["attack"], ["left"], ["attack", "2:attack"]):
        tap(game, *buttons)
    run_until(game, game.players)
    assert [it.name for it in game.players()] == ["Cid", "Bob"]
    assert (pad_of(game).score, pad_of(game).credits) == (13000, 3)


def test_skipselect_gives_the_fighters_and_drops_who_joined_late(tmp_path):
    game = start(tmp_path, "file @a.txt, skipselect Cid Bob, file @b.txt")
    tap(game, "2:start")
    tap(game, "2:attack")
    assert len(game.players()) == 2
    win(game)
    assert [it.name for it in game.players()] == ["Cid"]
    tap(game, "2:start")
    assert [it.name for it in game.players()] == ["Cid", "Bob"]


def test_a_fallen_boss_slows_only_the_pace(tmp_path):
    boss = YARD + "spawn Boss\nboss 1\ncoords 200 165 1\nat 0\n"
    game = start(tmp_path, TWO, {"a.txt": boss})
    game.run(set(), 50)
    assert game.pace == 1
    tap(game, "defeat_enemies")
    assert game.pace == pytest.approx(1 / 3)
    run_until(game, lambda: game.hero.animation.name == "victory")
    run_until(game, lambda: stage_of(game) == "b")
    assert game.pace == 1


def test_a_rewind_crosses_stages_and_screens(tmp_path):
    steps = "file @a.txt, next, scene @film.txt, file @b.txt, file @c.txt"
    project = start(tmp_path, steps, {"scripts/level.c": WOUND}).project
    walk, press = Hold(frozenset({"right"}), 200), Hold(frozenset({"attack"}), 5)
    setup = Setup("data/a.txt", players=("ann",), level_set="Easy")
    history = RunHistory(project, setup, [walk, press, walk, walk])
    seen = {}
    for tick in (50, 180, 250, 420, 600):
        history.seek(tick)
        seen[tick] = history.game.progress.phase, stage_of(history.game), history.game.key()
    assert [it[0] for it in seen.values()][1:4] == [Phase.COMPLETE, Phase.SCENE, Phase.STAGE]
    assert seen[600][1] == "c"
    for tick in (50, 420, 180, 250, 600):
        history.seek(tick)
        assert (history.game.progress.phase, stage_of(history.game), history.game.key()) == seen[
            tick
        ]


@pytest.mark.parametrize(("deleted", "goes_to"), [("a", "c"), ("b", "c"), ("c", "b")])
def test_deleting_a_stage_while_the_set_is_played(tmp_path, deleted, goes_to):
    game = start(tmp_path, f"{TWO}, file @c.txt")
    win(game)
    stages = game.project.stages.without(f"data/{deleted}.txt")
    game.set_project(replace(game.project, stages=stages))
    win(game)
    assert (stage_of(game), game.has_ended) == (goes_to, deleted == "c")


ON_TITLE = """void main() {
    if (openborvariant("in_titlescreen")) changeopenborvariant("skiptoset", 0);
}"""


@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("skiptoset 0, ", {}),
        ("", {"script.txt": "alwaysupdate 1\n", "scripts/updated.c": ON_TITLE}),
    ],
)
def test_the_set_of_skiptoset_begins_with_nobody_until_a_player_joins(tmp_path, line, files):
    game = start(tmp_path, f"{line}skipselect, file @a.txt", files, players=(), from_start=True)
    game.run(set(), 50)
    assert (game.progress.phase, game.players(), pad_of(game).credits) == (Phase.STAGE, [], 5)
    tap(game, "start")
    assert pad_of(game).is_choosing
    tap(game, "attack")
    assert (game.hero.name, pad_of(game).credits) == ("Ann", 4)


def test_the_select_screen_of_skiptoset_waits_for_a_player(tmp_path):
    game = start(tmp_path, "skiptoset 0, file @a.txt", players=(), from_start=True)
    game.run(set(), 1000)
    assert game.progress.phase == Phase.SELECT
    tap(game, "attack")
    tap(game, "attack")
    run_until(game, game.players)


def test_a_late_start_has_the_earlier_settings_and_the_exit_ahead_but_no_earlier_enemy(tmp_path):
    entries = (
        "music data/late.ogg\nat 5\ngroup 1 1\nat 5\nwait\nat 5\n"
        "spawn Boss\ncoords 300 165\nat 5\n"
        "spawn Hatch\ncoords 20 165\nat 5\nspawn Door\ncoords 380 165\nat 10\n"
    )
    to_come = "spawn Boss\nalias Next\ncoords 330 165\nat 100\n" * 2
    stage = f"{YARD}order {'a' * 20}\n{entries}{to_come}"
    game = start(tmp_path, TWO, {"a.txt": stage}, scrolled=100)
    game.run(set(), 2)
    others = {it.name: it.x for it in game.actors() if it is not game.hero}
    assert (sorted(others), others["Door"], len(game.actors())) == (["Door", "Next"], 390, 3)
    assert (game.display.track().file, game.is_waiting) == ("data/late.ogg", False)
