"""`sectorsmith diff` notices any byte that differs between two module folders."""

import pytest

from editor.cli.main import main
from tests.formats.openbor.modules import picture, write_module


@pytest.mark.parametrize(
    ("name", "content"),
    [("data/Art/Spare.png", picture((3, 3))), ("notes/read me.txt", b"new"), ("data/s.png", b"")],
    ids=["unused picture", "outside data", "sprite"],
)
def test_a_changed_file_is_named(tmp_path, capsys, name, content):
    old, new = (write_module(tmp_path / it, {"Art/Spare.png": picture()}) for it in "ab")
    assert main(["diff", str(old), str(new)]) == 0
    (new / name).parent.mkdir(exist_ok=True)
    (new / name).write_bytes(content)
    assert main(["diff", str(old), str(new)]) == 1
    assert name.lower() in capsys.readouterr().out.lower()
