"""What scripts can do to a stage, beyond what the real engine's traces show."""

import csv
import random

import pytest

from engine.behaviours.builtins.table import STAGE_BUILTINS
from engine.model.base import Table
from engine.model.fighter_names import word_set
from engine.model.scripts import Hook
from engine.model.stage import Patch
from engine.script.builtins.table import Specialised
from engine.script.errors import ScriptError
from tests.engine.brawler.arena import DUMMY, Arena, figure, spawn

PRELUDE = """
#define C(name) openborconstant(name)
void main() {
    void self = getlocalvar("self");
    void ada = getplayerproperty(0, "entity");
"""


def scripted(code, *parts, event="onspawnscript", **fields):
    """A fight with one thug that has a script."""
    thug = figure("thug", scripts=(Hook(event, code=f"{PRELUDE}{code}\n}}"),), **DUMMY)
    return Arena("openbor-4", thug, *parts, spawn("thug"), **fields)


def result(expression, before="", **fields):
    scripts = scripted(f'{before}\nsetglobalvar("it", {expression});', **fields).world.scripts
    assert not scripts.unsupported.places
    return scripts.globals.get("it")


@pytest.mark.parametrize(
    ("before", "expression", "wanted"),
    [
        ("", 'getentityproperty(NULL(), "x")', None),
        ("", 'get_entity_property(self, "position_x")', 135),
        ("", 'get_entity_property(self, C("ENTITY_PROPERTY_POSITION_Z"))', 200),
        ('set_entity_property(self, "hp", 9999);', 'getentityproperty(self, "health")', 9999),
        ('changeentityproperty(self, "dead", 1);', 'getentityproperty(self, "aiflag", "dead")', 8),
        ("", 'getentityproperty(self, "hmapl")', -1),
        ("", 'getentityproperty(self, "animvalid", C("ANI_FOLLOW4"))', 0),
        (
            'changeentityproperty(self, "candamage", "type_enemy", C("TYPE_NPC"));',
            'getentityproperty(self, "candamage") == (C("TYPE_ENEMY") | C("TYPE_NPC"))',
            1,
        ),
        (
            'changeentityproperty(self, "nodieblink", 3);',
            'getentityproperty(self, "nodieblink")',
            3,
        ),
        (
            'changeentityproperty(ada, "offense", C("ATK_BURN"), 3);'
            'changeentityproperty(self, "defense", C("ATK_BURN"), 0.5);',
            'getcomputeddamage(self, ada, 10, 0, C("ATK_BURN"))',
            15,
        ),
        ('changeentityproperty(self, "type", C("TYPE_NPC"));', 'openborvariant("count_npcs")', 1),
        ("generatebasemap(0, 0, 232, 101, 72, 0, 50);", "checkbasemap(50, 200)", 25),
        ('changelevelproperty("wall", 0, "height", 30);', 'openborvariant("numwalls")', 1),
        ('changeplayerproperty(0, "score", -5);', 'getplayerproperty(0, "score")', 0),
        ("", 'dograb(ada, self) + (getentityproperty(ada, "grabbing") == self)', 2),
    ],
)
def test_a_script_reads_back(before, expression, wanted):
    assert result(expression, before) == wanted


def test_a_script_finds_the_ground_on_a_wall():
    walls = Table([Patch(200, 232, 0, 0, 50, 50, 72, 30, "ledge")])
    assert result("checkbase(220, 200, 99) + checkwallindex(220, 200)", walls=walls) == 30


def test_a_binding_of_an_older_version_holds_an_entity_to_its_target():
    arena = scripted("""
        void bind = get_entity_property(self, "bind");
        set_bind_property(bind, "target", ada);
        set_bind_property(bind, "mode_x", C("BIND_MODE_TARGET"));
        set_bind_property(bind, "offset_x", 60);
    """).hold(40, "right")
    assert arena["ada"].x > 100
    assert arena["thug"].x == arena["ada"].x + 60


def test_a_script_changes_the_damage_of_the_hit_that_is_being_dealt():
    code = """
        void attack = openborvariant("lasthit_attack");
        set_attack_property(attack, C("ATTACK_PROPERTY_DAMAGE_FORCE"), 1);
    """
    arena = scripted(code, event="ondoattackscript").hold(10).tap("attack").hold(60)
    assert arena["thug"].health == arena["thug"].max_health - 1


def test_a_rewind_takes_back_what_a_script_did_to_the_stage():
    code = 'if (openborvariant("elapsed_time") == 5) changelevelproperty("gravity", -0.5);'
    world = scripted(code, event="script").world
    start = world.snapshot()
    for _ in range(9):
        world.step(set())
    assert world.setting.gravity == -0.5
    world.restore(start)
    assert world.setting.gravity == pytest.approx(-0.1)


def test_the_wrong_kind_of_argument_is_named():
    with pytest.raises(ScriptError, match='tossentity: argument 1 must be an entity, but is "me"'):
        scripted('tossentity("me", 2);')


def test_a_property_that_we_lack_is_listed_and_the_game_goes_on():
    scripts = scripted('getentityproperty(self, "pathfindstep");').hold(5).world.scripts
    assert list(scripts.unsupported.places) == ["the entity property pathfindstep"]


def test_with_over_four_type_player_entities_a_spawn_has_its_mp_for_health():
    others = [spawn("ada", alias=f"extra{n}") for n in range(4)]
    assert Arena("openbor-4", *others, spawn("thug", health=50, energy=7))["thug"].health == 7


CALLS = {
    "entity property read": 'getentityproperty(self, "{}", 0, 1, 0)',
    "entity property written": 'changeentityproperty(NULL(), "{}", 0)',
    "get_entity_property name": 'get_entity_property(self, "{}")',
    "set_entity_property name": 'set_entity_property(NULL(), "{}", 0)',
    "player property read": 'getplayerproperty(0, "{}")',
    "player property written": 'changeplayerproperty(3, "{}", 0)',
    "level property written": 'changelevelproperty("{}", 1)',
    "openborvariant read": 'openborvariant("{}")',
    "openborvariant written": 'changeopenborvariant("{}", 0)',
    "constant": 'C("{}")',
    "function": "{}()",
}


def test_all_that_two_real_modules_use_is_there(shared):
    with (shared / "openbor/game/script-usage.tsv").open() as file:
        rows = [it for it in csv.DictReader(file, delimiter="\t") if it["kind"] in CALLS]
    lacking = []
    for row in rows:
        name = row["name"].replace("n", "2") if row["kind"] == "constant" else row["name"]
        if row["kind"] == "function":
            lacking += [name] * (name not in STAGE_BUILTINS.entries)
        elif int(row["modules"]) > 1 and name[0] != "(":
            call = CALLS[row["kind"]].format(name).replace("(self", "(NULL()")
            lacking += scripted(f"{call};").world.scripts.unsupported.places
    assert lacking == ["playwebm", "options"]  # The manual gives the reasons.


NAMES = sorted(
    word_set("""
    x position velocity health animation animpos aiflag type model weapon takeaction parent owner
    link grabbing subentity weapent defense offense speed range wall hole name coords target config
    thug ada flash common_lie common_grab common_grabattack falling running height xpos ypos entity
    lasthitt textbox gravity scrollspeed bind map grab_target playerindex seal dead drop maxhealth
""")
)
NUMBERS = (0, 1, 2, 3, 9, -1, 25, 4096, 2**31 - 1, -(2**31), 0.5, 1e300, float("nan"))


@pytest.mark.parametrize("seed", range(12))
def test_no_arguments_make_a_built_in_fail_with_more_than_a_script_error(seed):
    rng, arena = (
        random.Random(seed),
        scripted("", spawn("thug", 200, alias="other"), event="script"),
    )
    world, names = arena.world, sorted(STAGE_BUILTINS.entries)
    names += ["changeentityproperty", "set_entity_property", "getentityproperty"] * 40
    pointers, ticks = [it.handle for it in world.actors()], 0
    for _ in range(3000):
        args = [rng.choice(pointers), rng.choice(NAMES)][rng.choice((0, 0, 0, 1, 2)) :]
        args += [
            rng.choice(rng.choice((NUMBERS, NUMBERS, NUMBERS, NAMES, pointers, [None])))
            for _ in range(rng.randrange(8))
        ]
        entry = STAGE_BUILTINS.entries[name := rng.choice(names)]
        world.scripts.acting = pointers[0].actor
        if name in ("finishlevel", "gameover", "jumptobranch", "shutdown", "gotomainmenu"):
            continue
        try:
            found = (entry.call if isinstance(entry, Specialised) else entry)(world.scripts, args)
        except ScriptError:
            continue
        if found is not None and not isinstance(found, int | float | str):
            pointers.append(found)
        if rng.random() < 0.2:
            world.step({rng.choice(("right", "attack", "jump"))})
            ticks += 1
    assert ticks > 100
    world.restore(world.snapshot())


def test_the_old_model_of_onmodelcopyscript_has_the_speed_from_before():
    hook = Hook(
        "onmodelcopyscript",
        code=PRELUDE + 'setglobalvar("it", getentityproperty(getlocalvar("old"), "speed"));}',
    )
    armed = figure("thug", id="armed", scripts=(hook,), speed=5)
    code = (
        'changeentityproperty(self, "speed", 3); changeentityproperty(self, "model", "armed", 1);'
    )
    arena = scripted(code, armed)
    assert (arena.world.scripts.globals.get("it"), arena["thug"].traits.speed) == (3, 5)
