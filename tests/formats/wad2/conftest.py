import pytest

from tests.formats.wad2.libraries import old_and_new_library


@pytest.fixture
def file(tmp_path):
    (tmp_path / "things.wad2").write_bytes(old_and_new_library())
    return tmp_path / "things.wad2"
