"""A linker knows the sentence model that it was fitted to."""

import shutil
from dataclasses import replace

import pytest

from align.links.model import load_linker, save_linker
from ingest.errors import InputError
from kg.pipeline.methods import Method, revision_of


def linker_file(folder, model, revision):
    save_linker(replace(load_linker(), model=str(model), model_revision=revision), folder / "linker.json", "a test")
    return folder / "linker.json"


def test_a_linker_brings_its_model_which_may_have_moved(tmp_path, tiny_bert, caplog):
    file = linker_file(tmp_path, tiny_bert, revision_of(str(tiny_bert)))
    assert Method.choose(linker=file).model == str(tiny_bert.resolve())
    moved = shutil.copytree(tiny_bert, tmp_path / "moved")
    assert Method.choose(model=str(moved), linker=file).model == str(moved.resolve())
    assert "fitted to" not in caplog.text


@pytest.mark.parametrize("is_same_folder", [False, True])
def test_a_users_linker_is_refused_with_another_model(tmp_path, tiny_bert, is_same_folder):
    file = linker_file(tmp_path, tiny_bert.resolve() if is_same_folder else "someone/model", "0123")
    with pytest.raises(InputError, match=r"this linker was fitted to .* `kg train linker --model"):
        Method.choose(model=str(tiny_bert), linker=file)


def test_the_bundled_linker_says_when_its_confidences_do_not_hold(tiny_bert, caplog):
    Method.choose(model=str(tiny_bert))
    assert "its confidences are not calibrated" in caplog.text
