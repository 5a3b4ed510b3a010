"""What each fighter looks like."""

from samples.workshop.street.fighter_painter import Appearance, BoneStyle
from samples.workshop.street.palette import (
    BLUE,
    GOLD,
    GREEN,
    NIGHT,
    PINK,
    RED,
    SKIN,
    STEEL,
    TEAL,
    WOOD,
)

_FAIR, _TANNED, _BROWN, _COTTON = SKIN + 3, SKIN + 2, WOOD + 3, STEEL + 3

ADA = Appearance(
    "ada",
    size=1,
    head="""
        ....HHLLLH....
        ..HHLLLLLLHH..
        .hHHLHHHHLLLH.
        .hHHHHHHHHHHHH
        hhHHHHHhHHHhHH
        hhHHHHhshHhshH
        hhHHHhkkkSSkk.
        hhhsHhSweSSwe.
        .hhshsSweSSwe.
        .hhssSSSSSSSS.
        ..hhsSSSSSsSS.
        ....ssSSmmSS..
        .....ssSooS...
        .......sss....
    """,
    key={"h": RED + 1, "H": RED + 2, "L": RED + 3, "s": _TANNED, "S": _FAIR, "m": RED + 2},
    trunk=BoneStyle((6, 4.8, 5.6, 7.2, 6.8), (TEAL + 2, NIGHT + 1, *[GOLD + 2] * 5), front=_COTTON),
    arm=(
        BoneStyle((4.2, 3.6, 3.2), (GOLD + 2,)),
        BoneStyle((3.3, 2.5, 2), (GOLD + 2, _FAIR, _FAIR, _FAIR)),
        BoneStyle((3.1,), (RED + 2,)),
    ),
    leg=(
        BoneStyle((5.2, 4.8, 3.7), (TEAL + 2,)),
        BoneStyle((3.7, 3.9, 3, 2.7), (*[TEAL + 2] * 4, _COTTON)),
        BoneStyle((2.9, 2.4), (_COTTON, _COTTON, RED + 2)),
    ),
    tail=BoneStyle((3.2, 3, 0.8), (RED + 2,)),
)

THUG = Appearance(
    "thug",
    size=1.04,
    head="""
        ....H..L..L...
        ..H.HH.LL.LL..
        ..HHHHHLLLLL.L
        h.hHHHHHHLLLLL
        hhhhHHHHHHHHH.
        .hhsssSShHHH..
        .hsssSSSSSSS..
        ..ssSSSSSSSSS.
        .sssSkkkkkkkkk
        .sSskSSkWkkkWk
        .sSsSSSkkkSkkk
        ..WssSSSSSSSS.
        ...ssSSSSSssS.
        ...sssSkkkkS..
        ....sssSooSS..
        ......sssss...
    """,
    key={"h": GREEN + 2, "H": GREEN + 3, "L": GREEN + 4, "s": SKIN + 1, "S": _TANNED, "W": _COTTON},
    trunk=BoneStyle(
        (6.2, 6, 7.4, 8.8, 8.4), (BLUE + 2, STEEL + 2, *[STEEL + 1] * 6), front=RED + 2
    ),
    arm=(
        BoneStyle((4.6, 4.2, 3), (_TANNED,)),
        BoneStyle((3, 3.6, 2.7), (_TANNED, _TANNED, STEEL + 1)),
        BoneStyle((3.5,), (_TANNED,)),
    ),
    leg=(
        BoneStyle((5.2, 4.8, 4), (BLUE + 2,)),
        BoneStyle((4, 4.2, 3.2, 3.2), (BLUE + 2, BLUE + 2, STEEL + 1)),
        BoneStyle((3.3, 3), (STEEL + 1,)),
    ),
)

SLINGER = Appearance(
    "slinger",
    size=0.96,
    head="""
        ....HHLLLL......
        ..HHHHHHLLLL....
        .hHHHHHHHHHLL...
        hhHHHHhhhhhhhL..
        hhHHHhcCCCCCCCCC
        hhHHhccccccccccc
        hhHHhskkksskk...
        hhHHhsSweSSwe...
        hhHHhsSSSSSSS...
        .hhHhCCCCCCCCC..
        .hhHhcCCCCCCCC..
        ..hhHhcCCCCCC...
        ..hhhHhccCCC....
        ....hhhh.cC.....
    """,
    key={
        "h": PINK + 1,
        "H": PINK + 2,
        "L": PINK + 3,
        "c": STEEL + 2,
        "C": _COTTON,
        "s": WOOD + 2,
        "S": _BROWN,
    },
    trunk=BoneStyle((6, 6.6, 6.4, 6.8, 6.8), (STEEL + 1, PINK + 1, *[PINK + 2] * 6)),
    arm=(
        BoneStyle((3.8, 3.4, 3.2), (PINK + 2, PINK + 2, _COTTON, PINK + 2)),
        BoneStyle((3.2, 3.2, 2.3), (PINK + 2,)),
        BoneStyle((2.8,), (_BROWN,)),
    ),
    leg=(
        BoneStyle((4.6, 4.4, 4.4), (STEEL + 1,)),
        BoneStyle((4.4, 2.8, 2.3, 2.3), (STEEL + 1, _BROWN, _BROWN, _COTTON)),
        BoneStyle((3.2, 2.7), (GOLD + 2, GOLD + 2, _COTTON)),
    ),
)

FOREMAN = Appearance(
    "foreman",
    size=1.24,
    head="""
        .....HHLLWL.......
        ...HHHHLLWLLL.....
        ..hHHHHHLLLLLL....
        .hhHHHHHHLLLLLL...
        .hhHHHHHHHHHHHH...
        .hhhHHHHHHHHHHH...
        hhhhhHHHHHLLLLLLLL
        .bbbssssssssssss..
        .bbssSkkkkSSkkk...
        .bSsbSSSweSSSwe...
        .bSsbSSSSSSRRSS...
        ..ssbbSSSSsRRRS...
        ..sbbbBBBBBBBBBB..
        ..sbbBBBBkkkkBBB..
        ...bbbBBBoooBBB...
        ....bbbbBBBBBBB...
        ......bbbbbbbb....
    """,
    key={
        "h": GOLD + 1,
        "H": GOLD + 2,
        "L": GOLD + 3,
        "W": GOLD + 4,
        "R": RED + 4,
        "s": _TANNED,
        "S": _FAIR,
        "b": WOOD + 1,
        "B": WOOD + 2,
    },
    trunk=BoneStyle(
        (10, 13, 14, 14, 12.5),
        (BLUE + 2, WOOD + 1, RED + 3, RED + 3, GOLD + 3, *[RED + 3] * 4),
        front=_COTTON,
    ),
    arm=(
        BoneStyle((6.8, 6.4, 4.6), (_COTTON, _FAIR, _FAIR)),
        BoneStyle((4.6, 5.6, 4.2), (_FAIR, _FAIR, _FAIR, WOOD + 2)),
        BoneStyle((5.4,), (WOOD + 3,)),
    ),
    leg=(
        BoneStyle((7.6, 7, 5.6), (BLUE + 2,)),
        BoneStyle((5.6, 5.8, 4.6, 4.2), (*[BLUE + 2] * 3, WOOD + 2)),
        BoneStyle((4.2, 3.8), (WOOD + 2, WOOD + 2, STEEL + 2)),
    ),
)
