// Ada's animationscript. The frames of her freespecial2 call these functions with @cmd.
// Change a number and save: the bench and the running game use it at once.

// How far ahead of its target the pounce ends, and how far it goes with no target, in pixels.
#define GAP 24
#define USUAL_DISTANCE 90

// Returns value, but no further than limit from 0.
float clamp(float value, float limit)
{
    if (value > limit) return limit;
    if (value < -limit) return -limit;
    return value;
}

// Leaps at the nearest enemy. lift is the upward speed, and reach the longest leap in pixels.
void pounce(float lift, float reach)
{
    void self = getlocalvar("self");
    void target = findtarget(self);
    int facing = getentityproperty(self, "direction") ? 1 : -1;
    float across = facing * USUAL_DISTANCE;
    float deep = 0;

    if (target) {
        across = getentityproperty(target, "x") - getentityproperty(self, "x");
        deep = getentityproperty(target, "z") - getentityproperty(self, "z");
        facing = across < 0 ? -1 : 1;
        across -= facing * GAP;
        changeentityproperty(self, "direction", facing > 0);
    }

    // Speeds are pixels in 1/100 s, and in that time gravity takes 0.1 from the lift.
    float airtime = 2 * lift / 0.1;
    tossentity(self, lift, clamp(across, reach) / airtime, clamp(deep, reach / 4) / airtime);
}
