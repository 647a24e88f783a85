from ingest.memo import Memo


def test_a_value_is_computed_once_and_the_memory_is_bounded(monkeypatch):
    monkeypatch.setattr("ingest.memo.MAX_SIZE", 2)
    asked = []
    upper = Memo(lambda word: asked.append(word) or word.upper())
    assert [upper[word] for word in "abac"] == list("ABAC")
    assert (asked, len(upper)) == (list("abc"), 1)
