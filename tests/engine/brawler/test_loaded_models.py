"""A thrower that names no missile has OpenBOR's `Knife`, or its `Shot` while that is not loaded."""

import pytest
from msgspec.structs import replace

from engine.model.commands import Shoot
from tests.engine.brawler.arena import Arena, animation, figure


@pytest.mark.parametrize(("source", "wanted"), [((), "shot"), (("load\tKnife\n",), "knife")])
def test_a_knife_that_models_txt_only_knows_is_thrown_once_a_model_loads_it(source, wanted):
    jab = animation("ada", "attack1")
    jab = replace(jab, frames=(replace(jab.frames[0], commands=(Shoot(),)), *jab.frames[1:]))
    ada = replace(figure("ada", jab, missile=""), source=source)
    arena = Arena("openbor-4", ada, *[figure("thug", id=name) for name in ("knife", "shot")])
    project = arena.world.project
    arena.world.set_project(
        replace(project, options=replace(project.options, on_demand=("knife",)))
    )
    arena.hold(10).tap("attack")
    assert [it.object.id for it in arena.world.actors() if it.owner] == [wanted]
