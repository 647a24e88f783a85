from align.links.agreement import FEATURE, pool_with_counterparts
from align.links.linker import link_among
from align.records import Candidate
from ingest.records import Target
from tests.align.works import article, counterpart, key

TREE, CINDER = Target("en", "Ash (tree)"), Target("en", "Ash")


def heard(*chances, pairs=(("1810/ash", "1771/ash"),), stub=False):
    """The link of the 1810 article, given its chances for the two pages and then its counterparts'."""
    names = ["1810/ash", "1771/ash", "1750/ash"][: len(chances)]
    links = [
        link_among(key(name), tuple(sorted(map(Candidate, (TREE, CINDER), own), key=lambda one: -one.confidence)), ())
        for name, own in zip(names, chances, strict=True)
    ]
    articles = [article(names[0], see=("Fraxinus",) * stub), *map(article, names[1:])]
    return pool_with_counterparts(links, [counterpart(*pair) for pair in pairs], articles)[0]


def test_a_sure_counterpart_settles_a_doubt():
    link = heard((0.3, 0.1), (0.95, 0.01))
    assert (link.target, [evidence.feature for evidence in link.evidence]) == (TREE, [FEATURE])
    assert 0.5 < link.confidence < 0.95


def test_counterparts_that_reject_a_page_undo_a_weak_link():
    assert heard((0.55, 0.1), (0.05, 0.1)).target is None


def test_false_counterparts_do_not_overturn_a_plain_case():
    pairs = [("1810/ash", "1771/ash"), ("1810/ash", "1750/ash")]
    assert heard((0.99, 0.001), (0, 1), (0, 1), pairs=pairs).target == TREE


def test_a_stub_leans_on_its_counterpart_more_than_an_article_does():
    assert heard((0.05, 0), (0.9, 0), stub=True).target == TREE
    assert heard((0.05, 0), (0.9, 0)).target is None


def test_an_unrelated_article_changes_nothing():
    assert heard((0.3, 0.1), (0.95, 0.01), pairs=()).confidence == 0.6
