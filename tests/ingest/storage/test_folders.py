import pytest

from ingest.errors import InputError
from ingest.storage.files import atomic_write
from ingest.storage.generations import FolderFormat

NOTES = FolderFormat("notes", 1)


def write(folder, text, format=NOTES):
    with format.rewriting(folder) as draft:
        (draft / "text").write_text(text, encoding="utf-8")
        if text == "broken":
            raise KeyboardInterrupt


def read(folder):
    return (NOTES.current(folder) / "text").read_text(encoding="utf-8")


def test_an_interrupted_rewrite_leaves_the_old_contents_and_no_draft(tmp_path):
    write(tmp_path, "old")
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path, "broken")
    assert read(tmp_path) == "old"
    assert len(list(tmp_path.glob("generation-*"))) == 1


def test_a_rewrite_keeps_the_files_that_the_user_put_there(tmp_path):
    write(tmp_path, "old")
    (tmp_path / "mine.txt").write_bytes(b"mine")
    write(tmp_path, "new")
    assert (read(tmp_path), (tmp_path / "mine.txt").read_bytes()) == ("new", b"mine")


def test_a_folder_of_other_things_is_never_written_to(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(InputError, match="is not an Encyclograph notes"):
        write(tmp_path, "new")
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


def test_a_newer_format_is_neither_read_nor_overwritten(tmp_path):
    write(tmp_path, "newer", FolderFormat("notes", 2))
    for attempt in (lambda: read(tmp_path), lambda: write(tmp_path, "older")):
        with pytest.raises(InputError, match="format 2, from a newer"):
            attempt()


def test_a_file_is_replaced_only_when_it_is_whole(tmp_path):
    (file := tmp_path / "file").write_bytes(b"old")
    with pytest.raises(OSError, match="full"), atomic_write(file) as draft:
        draft.write_bytes(b"ne")
        raise OSError("full")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
