"""The running game's 3D picture."""



from editor.render.camera import View
from editor.render.live_scene import LiveScene
from engine.game.rooms import RoomGame
from tests.builders import Run, item, room


def test_the_picture_moves_on_between_two_ticks():
    run = Run(room(". . . . . ."), item("hero", (1, 1))).hold(30, "forward")
    scene = LiveScene(RoomGame(run.world))

    def shot(share):
        eye = (run.hero.x - 500, 700, run.hero.z)
        picture, view = scene.interpolate(View(eye, (9000, 700, run.hero.z)), 1, share)
        return picture.figures[-1].placement[0, 3], view.eye[0] + 500

    before = shot(1)[0]
    after = run.hold(1, "forward").hero.x
    places = [shot(share) for share in (0, 0.5, 1)]
    assert after > before
    assert places == [(x, x) for x in (before, (before + after) / 2, after)]
