"""What Save As tells about the files that it leaves out."""

from formats.openbor.pak import Pak


def test_save_as_a_pak_lists_the_private_files_that_it_leaves_out(launch, module, tmp_path):
    (module / "data/contract.docx").write_text("private")
    user, pak = launch(module), tmp_path / "game.pak"
    with user.answering(pak, "OK") as messages:
        user.press("Ctrl+Shift+S")
    assert "Left out, as documents: data/contract.docx." in messages[0]
    assert "data/contract.docx" not in Pak(pak).names
    with user.answering() as messages:
        user.press("Ctrl+S")
    assert not messages
