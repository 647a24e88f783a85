"""Cases and scores on real encyclopedias, without Wikipedia."""

from functools import cache

import pytest

import kg
from align.alignment import align
from align.counterparts.matcher import compare
from benchmarks import pairs as benchmark
from benchmarks.pair_data import proposals_of, sources, works
from ingest.tables.gold import read_pairs

pytestmark = pytest.mark.usefixtures("shared")


@cache
def aligned(name):
    return align(*works(name), [], compare(proposals_of(*works(name))))


def concepts(name):
    return {key: number for number, concept in enumerate(aligned(name).concepts) for key in concept.divisions}


@cache
def matchers_by_fold():
    return benchmark.fit_without_each_fold([example for source in sources() for example in source.examples()])


@pytest.mark.parametrize("name", ["de", "en"])
def test_pair_f1_is_at_least_90_on_headwords_that_the_fit_never_saw(shared, name):
    proposals = proposals_of(*works(name))
    by_fold = [benchmark.concepts(name, [], compare(proposals, matcher)) for matcher in matchers_by_fold()]
    assert benchmark.cross_validated(name, read_pairs(shared / "sets" / name / "pairs.tsv"), by_fold).f1 >= 0.9


@pytest.mark.parametrize(
    ("name", "one", "other", "same"),
    [
        pytest.param("de", "d3e766Damen", "d3e2872Damen", True, id="Aar is Adler"),
        pytest.param("de", "d3e5461Damen", "d3e3204Kirchner", False, id="Alexandriner has two senses"),
        pytest.param("en", "eb1771-0006", "eb1810-0005", True, id="Amethystus the gem"),
        pytest.param("en", "eb1771-0003", "eb1810-0006", True, id="amethyst in heraldry"),
        pytest.param("en", "eb1771-0003", "eb1810-0005", False, id="heraldry is not the gem"),
    ],
)
def test_known_cases(name, one, other, same):
    main = {key.entry: concept for key, concept in concepts(name).items() if key.number == 1}
    found = [next(main[entry] for entry in main if entry.startswith(start)) for start in (one, other)]
    assert (found[0] == found[1]) == same


def test_the_amethyst_of_1810_is_no_novel_sense():
    (gem,) = [sense for sense in aligned("en").senses if ("Britannica-1810", "eb1810-0005", 1) in sense.divisions]
    assert dict(gem.statuses)["Britannica-1810"] == "old"


def test_twelve_reprints_say_which_edition_copied_from_which(shared, tmp_path):
    graph = kg.build(sorted((shared / "cases" / "other" / "twelve-reprints").glob("*.xml")), tmp_path / "graph")
    copies = [(row["earlier_year"], row["later_year"]) for row in graph.query("reuse")]
    assert copies == [(year, year + 1) for year in range(1800, 1811)]
