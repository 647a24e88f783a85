from align.alignment import align
from tests.align.works import article, counterpart, edition, editions_of


def senses(articles, pairs=(), editions=None):
    return align(editions or editions_of(articles), articles, [], [counterpart(*pair) for pair in pairs]).senses


def timelines(word, *arguments, **options):
    return [dict(sense.statuses) for sense in senses(*arguments, **options) if sense.word == word]


def test_a_novel_sense_is_old_in_later_editions_and_a_lost_one_unattested():
    articles = [article(name) for name in ("1905/cell.2", "1854/cell", "1854/cell.2", "1809/cell", "1880/ulm")]
    assert timelines("Cell", articles, [("1809/cell", "1854/cell"), ("1854/cell.2", "1905/cell.2")]) == [
        {"1809": "old", "1854": "old", "1905": "unattested"},
        {"1854": "novel", "1905": "old"},
    ]


def test_a_new_word_is_novel_only_where_an_earlier_edition_covers_it():
    editions = [edition("1809", coverage=(("a", "c"),)), edition("1854")]
    articles = [article(name) for name in ("1809/abbey", "1854/bicycle", "1854/railway")]
    assert timelines("Bicycle", articles, editions=editions) == [{"1854": "novel"}]
    assert timelines("Railway", articles, editions=editions) == [{"1854": "old"}]


def test_an_edition_in_another_language_covers_nothing():
    assert timelines("Bahn", [article("1809/abbey"), article("1854/bahn", language="de")]) == [{"1854": "old"}]


def test_editions_of_one_year_are_one_period():
    articles = [article(name) for name in ("1809/cell", "1854a/cell", "1854b/cell", "1854c/cell")]
    assert timelines("Cell", articles, [("1854a/cell", "1854b/cell"), ("1809/cell", "1854c/cell")]) == [
        {"1809": "old", "1854a": "unattested", "1854b": "unattested", "1854c": "old"},
        {"1854a": "novel", "1854b": "novel"},
    ]


def test_an_edition_without_a_year_attests_but_has_no_status():
    (sense,) = senses([article("undated/cell"), article("1809/cell")], [("1809/cell", "undated/cell")])
    assert (len(sense.divisions), sense.statuses) == (2, (("1809", "old"),))


def test_two_real_words_stay_two_although_they_share_a_concept():
    for pair in (("1809/aal", "1854/ale"), ("1809/a priori", "1854/a posteriori")):
        articles = [article(name, language="de") for name in pair]
        assert len({sense.word for sense in senses(articles, [pair])}) == 2


def test_a_respelled_word_is_not_novel_but_a_new_name_is():
    articles = [article(name) for name in ("1809/musick", "1854/music", "1809/brimstone", "1854/sulphur")]
    pairs = [("1809/musick", "1854/music"), ("1809/brimstone", "1854/sulphur")]
    assert timelines("Music", articles, pairs) == [{"1809": "old", "1854": "old"}]
    assert timelines("Musick", articles, pairs) == []
    assert timelines("Sulphur", articles, pairs) == [{"1854": "novel"}]


def test_an_article_that_was_run_into_its_neighbour_is_not_novel():
    text = "a public building in which the Romans heard plays and saw beasts fight."
    host = article("1809/amphibia", f"animals that live both on the land and in the water. AMPHITHEATRE, {text}")
    articles = [host, article("1854/amphitheatre", text), article("1854/amphora", "an earthen jar with two ears.")]
    assert timelines("Amphitheatre", articles) == [{"1854": "old"}]
    assert timelines("Amphora", articles) == [{"1854": "novel"}]


def test_the_gloss_is_the_first_sentence_that_says_more_than_see():
    stub = article("1809/cell", "See Prison.", see=("Prison",))
    full = article("1854/cell", "a small room in St. Gall or any other monastery. Monks sleep there.")
    (sense,) = senses([stub, full], [("1809/cell", "1854/cell")])
    assert sense.gloss == "a small room in St. Gall or any other monastery"


def test_a_long_gloss_is_cut_between_words():
    (sense,) = senses([article("1809/cell", "a very " + "narrow, " * 30 + "room")])
    assert sense.gloss == "a very " + "narrow, " * 11 + "narrow …"
