"""The paths of the manual's files."""

from pathlib import Path

_IN_A_WHEEL, _IN_A_CLONE = Path(__file__).parent / "pages", Path(__file__).parents[2]

ROOT = (_IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_CLONE).resolve()
FRONT_PAGE = "README.md"
KEYS_PAGE = "docs/keys.md"
LICENCE = "LICENSE"
NOTICE = "NOTICE"
PROVENANCE_PAGE = "docs/provenance.md"
TUTORIALS = {
    "Level Designer": "docs/tutorial-level-designer.md",
    "Animator": "docs/tutorial-animator.md",
    "Tester": "docs/tutorial-tester.md",
}


def sample_cover_path(sample: str) -> Path:
    return ROOT / "docs" / "pictures" / f"sample-{sample}.png"
