"""The folder of `kg train tsdae`, laid out as the first release wrote it."""

from hashlib import sha256

from align.encoders import tsdae
from align.encoders.originals import local_folder


def test_a_trained_model_of_format_1_is_found_and_not_trained_again(tmp_path):
    sentences = ["The town stands on a river.", "The poet was born in it."]
    digest = sha256("\n".join(sentences).encode()).hexdigest()[:16]
    (tmp_path / "encyclograph-model.json").write_text('{"format": 1, "generation": 2}', encoding="utf-8")
    (model := tmp_path / "generation-2").mkdir()
    record = f'{{"base":"a-model","sentences":"{digest}","steps":1,"loss":10.649}}'
    (model / "training.json").write_text(record, encoding="utf-8")
    assert local_folder(str(tmp_path)) == model
    assert tsdae.train("a-model", sentences, tmp_path).loss == 10.649
