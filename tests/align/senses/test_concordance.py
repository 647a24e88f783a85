from align.senses.concordance import MAX_USAGES_PER_EDITION, collect_usages, find_usages, own_examples
from tests.align.works import article, editions_of

DOOR = ("de", "Tür")


def found(articles, word=DOOR):
    return find_usages([word], editions_of(articles), articles).get(word, [])


def test_a_usage_is_found_in_an_old_inflected_form_with_its_offsets():
    house = article(
        "1834/haus", "Ein Gebäude zum Wohnen. Seine hohen Thüren sind aus Holz gemacht. Dazu ein Dach.", "de"
    )
    (usage,) = found([house])
    assert (usage.edition, usage.source, usage.year) == ("1834", "haus", 1834)
    assert usage.text == "Seine hohen Thüren sind aus Holz gemacht." == house.text[usage.start :][: len(usage.text)]
    assert usage.text[slice(*usage.word_span)] == "Thüren"


def test_a_word_s_own_article_a_bare_reference_and_another_language_give_no_usage():
    sentence = "Durch die Tür tritt man in das Haus."
    articles = [article("1834/tür", sentence, "de"), article("1834/tor", "s. Tür.", "de"), article("1810/x", sentence)]
    assert found(articles) == []


def test_a_word_of_several_parts_is_found():
    (usage,) = found([article("1810/fish", "Among them the sea-horses swim most slowly.")], ("en", "Sea Horse"))
    assert usage.text[slice(*usage.word_span)] == "sea-horses"


def test_usages_are_capped_for_each_edition_whatever_the_order():
    names = [f"{year}/haus.{number}" for year in (1834, 1907) for number in range(3 * MAX_USAGES_PER_EDITION)]
    articles = [article(name, f"Das Haus {name} hat eine breite Tür.", "de") for name in names]
    assert [usage.year for usage in found(articles)] == sorted([1834, 1907] * MAX_USAGES_PER_EDITION)
    assert found(articles[::-1]) == found(articles)


def test_words_tables_and_all_name_what_is_wanted(tmp_path):
    articles = [
        article("1810/mole", "A beast that the owl hunts by night."),
        article("1810/owl", "A bird that eats a mole at times."),
    ]
    (table := tmp_path / "own.tsv").write_text("word\texample\tyear\nMOLE\tA mole dug.\t1750\n", encoding="utf-8")

    def sources(*wanted):
        usages = collect_usages(wanted, editions_of(articles), articles)
        return {word: [usage.source for usage in own] for (_, word), own in usages.items()}

    assert sources("all") == {"Mole": ["owl"], "Owl": ["mole"]}
    assert sources("mole", str(table)) == {"Mole": ["owl", "own.tsv:2"]}


def test_a_division_s_sentences_with_its_word_are_its_examples():
    mole = article("1810/mole", "MOLE, a small beast of the fields. Moles throw up hills of earth.")
    assert [usage.text for usage in own_examples(mole, mole.divisions[0])] == ["Moles throw up hills of earth."]
