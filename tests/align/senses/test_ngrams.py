import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from align.senses.ngrams import ngram_cosine


@pytest.mark.parametrize("lengths", [(3, 5), (2, 3)])
def test_the_cosines_are_those_of_scikit_learn(lengths):
    texts = ["Die Maus, die Mäuse", "a la la", "", "MAUS im Haus", "a"]
    rows = TfidfVectorizer(analyzer="char_wb", ngram_range=lengths, sublinear_tf=True).fit_transform(texts)
    assert ngram_cosine(texts, 3, lengths) == pytest.approx((rows[:3] @ rows.T).toarray(), abs=1e-6)


def test_empty_texts_are_like_nothing():
    assert np.array_equal(ngram_cosine(["", " "], 1, (3, 5)), [[0, 0]])
