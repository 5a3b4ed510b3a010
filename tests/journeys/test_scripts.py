"""Scripts in the window: errors, saves from another program, rewinding, and the AI's reasons."""

import re
import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

from samples import FOLDER
from tests.editor.cli.test_scripts import CALLS, FAILS_ON_TICK_5, UPDATE
from tests.journeys.test_animator_tutorial import fired, on_bench
from tests.journeys.user import labels_in
from tests.small import SMALL_STREET

COUNTS = """int ticks;
void main() {
    if (ticks == NULL()) ticks = 0;
    log("WORD " + ticks++ + "\\n");
}
"""


def write(folder, code):
    script = folder / UPDATE
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(code)


def wait_for_label(user, words):
    user.wait_until(lambda: words in labels_in(user.window.play.outliner))


def test_a_script_error_pauses_the_game_until_the_script_is_corrected(launch, module):
    write(module, FAILS_ON_TICK_5)
    user = launch(module)
    play = user.window.play
    user.press("F5")
    for words in ("Script error", *CALLS):
        wait_for_label(user, words)
    assert (user.game.tick, play.session.is_running) == (4, False)
    assert play.game.banner().startswith(f"Script error: {UPDATE}, line 4: ")
    buttons = play.outliner.findChildren(QPushButton)
    user.click(next(it for it in buttons if it.text() == "Copy Details"))
    assert QApplication.clipboard().text().splitlines()[1:] == CALLS

    write(module, FAILS_ON_TICK_5.replace("free(list);", ""))
    user.wait_until(lambda: play.session.crash is None)
    user.press("F6")
    user.wait_until(lambda: user.game.tick > 50)
    assert not user.window.isWindowModified()


def test_an_error_about_null_says_that_the_run_skipped_the_games_start(launch, module):
    branches = 'if (openborvariant("elapsed_time") == 5) jumptobranch(getglobalvar("mode"));'
    write(module, f"void main() {{ {branches} }}")
    user = launch(module)
    user.press("F5")
    wait_for_label(user, "choose the first stage and tick Whole set")


@pytest.mark.parametrize(
    ("body", "words"),
    [("while (1) {}", "is a loop endless?"), ("while (1) array(100000);", "MB of memory")],
)
def test_a_runaway_script_is_stopped_at_its_line(launch, module, body, words):
    write(module, f"void main() {{\n{body}\n}}")
    user = launch(module)
    user.press("F5")
    wait_for_label(user, f"in main at {UPDATE}, line 2")
    assert words in user.window.play.game.banner()
    assert "F5 starts again" in user.window.play.game.banner()


def test_a_built_in_that_we_lack_is_listed_and_the_game_goes_on(launch, module):
    write(module, 'void main() {\nplaywebm("intro.webm");\n}')
    user = launch(module)
    lacking = f"{UPDATE}, line 2: Sectorsmith lacks the built-in playwebm"
    assert any(lacking in it for it in user.problems())
    user.press("F5")
    wait_for_label(user, lacking)
    user.wait_until(lambda: user.game.tick > 50)


@pytest.mark.parametrize("kind", ["openbor", "project"])
def test_a_saved_script_takes_effect_and_a_rewind_goes_back_before_it(launch, cli, module, kind):
    write(module, COUNTS.replace("WORD", "old"))
    folder = scripts = module
    if kind == "project":
        folder, scripts = module.with_name("project"), module.with_name("project") / "assets"
        cli("convert", module, folder, "--to", "project")
    user = launch(folder)
    session = user.window.play.session
    user.press("F5", "F6")
    user.step_until(lambda: user.game.tick > 20)
    saved_at, before = user.game.tick, user.project
    write(scripts, COUNTS.replace("WORD", "new"))
    user.wait_until(lambda: user.project is not before)
    user.step_until(lambda: user.game.tick == saved_at + 10)
    wait_for_label(user, f"new {saved_at + 10}")

    for tick, word in ((saved_at - 5, "old"), (saved_at + 5, "new")):
        session.seek(tick)
        assert user.game.script_log()[-1] == f"{word} {tick}\n"


@pytest.mark.parametrize("kind", ["openbor", "project"])
def test_new_script_files_take_effect_and_outlast_undo_and_a_save(launch, cli, module, kind):
    folder = scripts = module
    if kind == "project":
        folder, scripts = module.with_name("project"), module.with_name("project") / "assets"
        cli("convert", module, folder, "--to", "project")
    user = launch(folder)
    user.document.apply("Rename", lambda it: replace(it, name="Other"))
    user.press("F5")
    write(scripts, '#include "data/scripts/words.h"\nvoid main() { log(WORDS); }')
    wait_for_label(user, "data/scripts/words.h is missing")

    header = b'\xef\xbb\xbf// caf\xe9\r\n#define WORDS "from the header"\r\n'
    (folder.parent / "outside.h").write_text("#define WORDS 1")
    (scripts / "data/scripts/link.h").symlink_to(folder.parent / "outside.h")
    (scripts / "data/scripts/.#words.h").write_bytes(header)
    (scripts / "data/scripts/Words.h").write_bytes(header)
    user.wait_until(lambda: user.window.play.session.crash is None)
    user.press("F6")
    wait_for_label(user, "from the header")

    user.press("Ctrl+Z")
    headers = [it.id.lower() for it in user.project.assets if it.id.endswith(".h")]
    assert headers == ["data/scripts/words.h"] and not user.window.isWindowModified()
    assert user.document.source.left_out_of_projects() == []
    before = sorted(scripts.glob("data/scripts/*"))
    user.document.source.save(user.project, folder)
    assert sorted(scripts.glob("data/scripts/*")) == before
    assert (scripts / "data/scripts/Words.h").read_bytes() == header


def test_a_script_with_the_modules_own_ending_is_reloaded_too(launch, module):
    level = next((module / "data/levels").glob("*.txt"))
    level.write_text(f"updatescript data/main.openbor\n{level.read_text()}")
    (module / "data/main.openbor").write_text('#include "data/shared.openbor"\n')
    (module / "data/shared.openbor").write_text(COUNTS.replace("WORD", "old"))
    user = launch(module)
    user.press("F5")
    wait_for_label(user, "old ")
    (module / "data/shared.openbor").write_text(COUNTS.replace("WORD", "new"))
    wait_for_label(user, "new ")


def test_the_why_panel_explains_an_enemys_choice_of_attack(launch):
    user = launch(SMALL_STREET)
    play = user.window.play
    user.press("F5", "F6")
    user.click_tab(play.tabs, play.why)

    def attackers():
        enemies = (it for it in user.game.actors() if it.object.behaviour == "enemy")
        return [it for it in enemies if it.animation.name.startswith("attack")]

    with user.holding(Qt.Key.Key_Right):
        user.step_until(lambda: user.game.is_waiting)
    user.step_until(attackers, limit=3000)
    enemy = attackers()[0]
    choice = re.compile(rf"{enemy.animation.name}: in range, drew \d+ of \d+ ")
    user.wait_until(
        lambda: any(who == enemy.name and choice.match(it) for who, it in play.why.answers)
    )


def test_the_bench_draws_a_scripted_moves_arc_and_follows_its_script(animating, tmp_path):
    folder = shutil.copytree(FOLDER / "street", tmp_path / "street")
    script = folder / "assets/data/scripts/ada.c"
    code = script.read_text()
    user, bench = on_bench(animating, "Ada", "freespecial2", path=folder)
    assert {"dropframe", "hit", "landframe"} <= set(fired(bench))
    assert max(up for _, up in bench.trajectory.path) == pytest.approx(51, rel=0.05)

    script.write_text(code.replace("tossentity(self, lift,", "tossentity(self, 2 * lift,"))
    user.wait_until(lambda: max(up for _, up in bench.trajectory.path) > 190)

    script.write_text(code.replace("return value;", "return valeu;"))
    user.wait_until(lambda: bench.trajectory is None)
    error, *calls = bench.notes
    assert error.startswith("Script error: data/scripts/ada.c, line 13: ")
    assert [call.split(" at ")[0] for call in calls] == [
        *("in clamp", "in pounce", "in anim freespecial2")
    ]
    script.write_text(code)
    user.wait_until(lambda: bench.trajectory)


def test_a_scripted_move_is_edited_rewound_and_replayed(launch):
    user = launch("sample:street")
    session = user.window.play.session
    user.press("F5", "F6")

    def pounce():
        """Give the height of the leap."""
        user.step_until(lambda: user.game.hero.animation.name == "idle")
        with user.holding(Qt.Key.Key_V):
            user.step_until(lambda: user.game.hero.vy > 0)
        user.step_until(lambda: user.game.hero.vy <= 0)
        return user.game.tick, user.game.hero.y

    first = pounce()
    user.click_button("Animate")
    user.pick("Ada", "freespecial2")
    user.drag_on_timeline("", 1)
    user.enter("@cmd", "pounce 5 160")
    user.click_button("Play")
    second = pounce()
    assert (first[1], second[1]) == (pytest.approx(51, rel=0.05), pytest.approx(125, rel=0.05))

    for tick, height in (first, second):
        session.seek(tick)
        assert user.game.hero.y == height
    session.replay(session.recording(), first[0])
    assert user.game.hero.y > first[1] + 20
