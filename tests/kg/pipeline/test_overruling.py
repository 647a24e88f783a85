"""Decisions on statements, kinds, references and splits, against real builds."""

import json
import random
from contextlib import suppress

import pytest

from ingest.errors import InputError
from kg.pipeline import reading
from tests.encyclopedias import exported
from tests.overruling import GAZETTEER, Desk
from tests.servers import entity

TYPED = "subject_id,predicate_id,predicate_modifier,object_id,passage\n"


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def headwords(desk):
    return " ".join(headword for headword, number, _ in desk.texts() if number == 1)


def test_a_statement_is_rejected_changed_and_added(desk):
    desk.save(desk.on("AALEN").reject("located_in", "germany"))
    desk.save(desk.on("AALEN").state("population", "2400"), comment="the errata say so")
    desk.save(desk.on("AALEN").state("on_water", "Kochen", instead_of="Kocher"))
    desk.save(desk.on("AALEN").state("type", "market", passage="send their wool")).build()
    assert desk.stated("AALEN", "located_in") == ["Suabia"]
    assert desk.stated("AALEN", "on_water") == ["Kochen"]
    assert desk.stated("AALEN", "type", "quote") == ["a town", "send their wool"]
    columns = ("value", "quote", "confidence")
    assert [desk.stated("AALEN", "population", each) for each in columns] == [[2400], ["2000 inhabitants"], [1]]
    signed = """SELECT ?who ?why WHERE { [] kg:property "population" ; kg:method "person" ; kg:decision ?decision .
        ?decision dcterms:creator ?who ; rdfs:comment ?why }"""
    assert list(desk.graph.query(signed)) == [{"who": "Ada", "why": "the errata say so"}]
    verdicts = [row["verdict"] for row in desk.graph.query("overruled")]
    assert verdicts == ["does not state"] * 2 + ["states"] * 3


def test_a_kind_decides_what_is_a_biography_and_drops_what_cannot_be_true_of_it(desk):
    desk.save(desk.on("ADA").state("kind", "abstract")).save(desk.on("WOOL").state("kind", "figure"))
    desk.save(desk.on("CRANE").state("kind", "person")).save(desk.on("CRANE").state("gender", "female")).build()
    columns = ("kind", "biography", "gender", "died")
    assert [desk.division("ADA")[each] for each in columns] == ["abstract", None, None, None]
    assert [desk.division("CRANE")[each] for each in columns] == ["person", True, "female", None]
    assert (desk.division("WOOL")["kind"], desk.stated("WOOL", "kind")) == ("person", ["figure"])


def test_a_persons_kind_and_gender_win_over_wikidatas(desk):
    man = entity("Q7", "Ada", P31=["Q5"], P21=["Q6581097"]) | {"sitelinks": {"enwiki": {"title": "Ada"}}}
    (dump := desk.folder / "wikidata.json").write_text(f"[\n{json.dumps(man)}\n]\n", "utf-8")
    desk.file.write_text(f"{TYPED}article:E/e2,skos:closeMatch,,wd:Q7,\narticle:E/e5,skos:closeMatch,,wd:Q7,", "utf-8")
    assert desk.build(wikipedia=dump).division("CRANE")["kind"] == "person"
    desk.save(desk.on("CRANE").state("kind", "object")).save(desk.on("ADA").state("gender", "female"))
    assert desk.build(wikipedia=dump).division("CRANE")["kind"] == "object"
    assert [(row["women"], row["men"]) for row in desk.graph.query("women")] == [(1, 0)]


def test_a_name_means_what_a_person_says_or_nothing(desk):
    assert all(desk.stated(town, "located_in", "object")[1] for town in ("AALEN", "ULM"))
    desk.save(desk.on("AALEN").explain("Suabia", None))
    desk.save(desk.on("AALEN").explain("Kocher", desk.key("BROOK"))).build()
    assert desk.stated("AALEN", "located_in", "object") == [None, None]
    assert desk.stated("AALEN", "on_water", "object") == [desk.division("BROOK")["concept"]]
    assert desk.stated("ULM", "located_in", "object")[1] == desk.division("SUABIA")["concept"]


def test_references_are_led_elsewhere_denied_and_added(desk):
    desk.save(desk.on("AALEN").refer("Wool", desk.key("RESIN"))).save(desk.on("AALEN").refer("Ulm", desk.key("ULM")))
    desk.save(desk.on("BROOK").deny_reference("Nature")).save(desk.on("CANDLE").refer("Resin", None)).build()
    desk.file.rename(desk.folder / "aside.tsv")  # What is shown now is the graph's own.
    assert desk.references("AALEN") == [("Ulm", "ULM"), ("Wool", "RESIN")]
    assert desk.references("BROOK") == []
    assert desk.references("CANDLE") == [("Resin", None)]


def test_a_stub_whose_reference_is_denied_is_a_stub_no_longer(tmp_path):
    desk = Desk(tmp_path, GAZETTEER | {"YARN": "See Wool."})
    form = 'SELECT ?form WHERE { [] kg:headword "YARN" ; kg:form ?form }'
    assert list(desk.graph.query(form)) == [{"form": "stub"}]
    desk.save(desk.on("YARN").deny_reference("Wool")).build()
    assert list(desk.graph.query(form)) == [{"form": "full"}]


def test_articles_are_split_and_joined_and_references_find_them(tmp_path):
    desk = Desk(tmp_path, GAZETTEER | {"YARN": "thread that is spun. See Broom. For its use in wicks, see Candle."})
    assert desk.references("YARN") == [("Broom", None), ("Candle", "CANDLE")]
    desk.save(desk.on("BROOK").split("Broom")).save(desk.on("CANDLE").join()).build()
    assert headwords(desk) == "AALEN ADA BROOK Broom CAMP CRANE DART RESIN SUABIA ULM WOOL YARN"
    assert desk.division("CAMP")["text"] == GAZETTEER["CAMP"]
    assert desk.references("YARN") == [("Broom", "Broom"), ("Candle", None)]
    assert desk.outcomes() == ["holds", "holds"]
    assert not desk.decisions().are_unbuilt


def test_divisions_are_split_and_joined(desk):
    desk.save(desk.on("CRANE").divide("Builders")).save(desk.on("DART", 2).join_division()).build()
    texts = [text for headword, _, text in desk.texts() if headword in ("CRANE", "DART")]
    assert texts == [*GAZETTEER["CRANE"].replace(". B", ".|B").split("|"), GAZETTEER["DART"]]
    assert not desk.decisions().are_unbuilt


def test_a_split_article_takes_decisions_of_its_own_and_can_be_joined_again(desk):
    desk.save(desk.on("BROOK").split("Broom")).build()
    desk.save(desk.on("Broom").state("broader", "shrub")).build()
    assert "shrub" in desk.stated("Broom", "broader")
    desk.save(desk.on("Broom").join()).build()
    assert desk.division("BROOK")["text"] == GAZETTEER["BROOK"]
    assert desk.outcomes() == ["replaced", "refused", "holds"]


def test_two_pieces_with_one_headword_keep_distinct_ids(tmp_path):
    desk = Desk(tmp_path, GAZETTEER | {"CAMP": f"{GAZETTEER['CAMP']} Then Candle is the name of a feast."})
    desk.save(desk.on("CANDLE").split("Candle")).build()
    assert {row["entry"] for row in desk.graph.query("divisions")} >= {"e4", "e4~candle", "e4~candle-2"}


def test_taking_all_back_gives_the_first_graph_again(desk):
    first = exported(desk.graph, desk.folder / "first.nt")
    desk.save(desk.on("CANDLE").join()).save(desk.on("ADA").state("gender", "none"))
    desk.save(desk.on("ULM").state("on_water", "Iller", instead_of="Danube")).build()
    assert exported(desk.graph, desk.folder / "second.nt") != first
    desk.undo().undo().undo()
    assert [each.statement.value for each in desk.on("ULM").reading.statements if each.stated_by] == []
    assert all(map(desk.decisions().has_lapsed, desk.decisions().rulings))
    assert exported(desk.build().graph, desk.folder / "third.nt") == first


def test_a_second_thought_replaces_and_a_colleagues_is_a_conflict(desk):
    desk.save(desk.on("ADA").state("died", "-321")).save(desk.on("ADA").state("died", "-322"))
    desk.save(desk.on("ADA").state("died", "-323"), "Ben").save(desk.on("ADA").state("gender", "male"), "Ben")
    assert desk.outcomes() == ["replaced", "contradicted", "holds", "holds"]
    assert desk.decisions().rulings[1].is_conflict
    assert desk.build().stated("ADA", "died") == [-323]
    assert desk.undo("Ben").undo("Ben").build().stated("ADA", "died") == [-322]


def test_decisions_follow_their_words_through_a_new_transcription(desk, caplog):
    desk.save(desk.on("AALEN").reject("on_water", "Kocher")).save(desk.on("AALEN").refer("Wool", desk.key("RESIN")))
    desk.save(desk.on("AALEN").explain("Suabia", desk.key("ULM"))).save(desk.on("BROOK").split("Broom"))
    desk.articles = {"AA": "a river of Flanders."} | desk.articles
    desk.mend("AALEN", "Suabia, on the river Kocher", "Swabia, on the river Kochen")
    desk.mend("AALEN", "burghers", "industrious burghers")
    desk.mend("BROOK", "stands Broom which", "stauds Brcom whieh")
    desk.build()
    assert desk.stated("AALEN", "on_water") == []
    assert desk.stated("AALEN", "located_in", "object")[1] == desk.division("ULM")["concept"]
    assert desk.references("AALEN") == [("Wool", "RESIN")]
    assert "Brcom" in headwords(desk)
    assert "article:E/e1 is now article:E/e2" in caplog.text


def test_a_decision_whose_words_are_gone_is_reported_and_holds_again_when_they_are_back(desk, caplog):
    desk.save(desk.on("AALEN").state("type", "market", passage="the fair of Ulm"))
    desk.save(desk.on("AALEN").reject("population", "2000"))
    desk.mend("AALEN", " The burghers send their wool to the fair of Ulm.", "")
    desk.mend("AALEN", "2000", "2900")
    assert (desk.build().stated("AALEN", "type"), desk.stated("AALEN", "population")) == (["town"], [2900])
    assert "not applied, since no single place in AALEN fits “the fair of Ulm”" in caplog.text
    assert "changes nothing, since this build has read no such statement" in caplog.text
    desk.articles = dict(GAZETTEER)
    assert (desk.build().stated("AALEN", "type"), desk.stated("AALEN", "population")) == (["town", "market"], [])


def test_typed_rows_work_and_those_that_cannot_are_reported(desk, caplog):
    rows = [
        "article:E/e1,reading:located_in,Not,Germany,",
        "article:E/e1,reading:located_in,,Ulm,",
        "article:E/e2,reading:kind,,figure,",
        "article:E/e3,reading:has,,reading:article,Broom",
        "article:E/e4,reading:has,Not,reading:article,CANDLE",
        "article:E/e1,reading:located_in,,Bavaria,",
        "article:E/e6/2,reading:has,Not,reading:division,A small fish",
        "article:E/e5,reading:has,,reading:division,a tall bird",
    ]
    desk.file.write_text(TYPED + "\n".join(rows), "utf-8")
    for _ in range(2):
        desk.build()
        assert desk.outcomes() == ["holds"] * 5 + ["refused"] * 3
        assert (desk.stated("AALEN", "located_in"), desk.stated("ADA", "kind")) == (["Suabia", "Ulm"], ["figure"])
        assert "BROOK Broom CAMP CRANE" in headwords(desk)
    assert "it has no passage, and the text lacks 'Bavaria'" in caplog.text
    assert "a split must name the entry as it is printed, article:E/e6" in caplog.text
    assert "CRANE itself begins with these words" in caplog.text


def test_a_rebuild_reads_no_file_again_but_once_for_the_first_split(desk, monkeypatch):
    parsed, read_work = [], reading.read_work
    desk.mend("WOOL", "cloth", f"cloth {desk.folder.name}")  # No other test has left this work in the cache.
    desk.build()
    monkeypatch.setattr(reading, "read_work", lambda work: parsed.append(work.id) or read_work(work))
    monkeypatch.setattr(reading, "finish_edition", None)
    desk.save(desk.on("ADA").state("kind", "figure")).save(desk.on("BROOK").deny_reference("Nature")).build()
    assert parsed == []
    desk.save(desk.on("BROOK").split("Broom")).build().save(desk.on("CANDLE").join()).build()
    assert parsed == ["E"]


@pytest.mark.parametrize(
    ("decide", "cause"),
    [
        (lambda desk: desk.on("ULM").reject("on_water", "Rhine"), "no statement on_water=Rhine; it has 'Danube'"),
        (lambda desk: desk.on("ULM").state("on_water", "Iller"), "lacks 'Iller'; give the passage"),
        (lambda desk: desk.on("ULM").state("population", "many", "a city"), "a whole number"),
        (lambda desk: desk.on("ULM").explain("Suabia", desk.key("ULM")), "name another article"),
        (lambda desk: desk.on("ULM").join(), "was not split off"),
        (lambda desk: desk.on("ULM").join_division(), "has none before it"),
        (lambda desk: desk.on("ULM").split("Danube"), "no text follows that headword"),
        (lambda desk: desk.on("AALEN").divide("the"), "stands 3 times in AALEN; say which, as in .*in \\[\\[the]]"),
    ],
)
def test_what_no_build_could_apply_is_refused(unchanged, decide, cause):
    with pytest.raises(InputError, match=cause):
        decide(unchanged)


@pytest.fixture(scope="module")
def unchanged(tmp_path_factory):
    return Desk(tmp_path_factory.mktemp("desk"))


def shown(desk):
    readings = (desk.on(headword).reading for headword in ("AALEN", "ADA", "ULM"))
    return [
        (
            reading.gender,
            sorted((each.statement.property, str(each.statement.value), each.quote) for each in reading.statements),
            [(each.span, each.target) for each in reading.references],
        )
        for reading in readings
    ]


@pytest.mark.parametrize("seed", range(4))
def test_what_is_shown_before_a_build_is_what_the_build_gives(desk, seed):
    chance = random.Random(seed)
    for _ in range(25):
        on, author = desk.on(chance.choice(["AALEN", "ADA", "ULM"])), chance.choice(["Ada", "Ben"])
        named = chance.choice([each.statement for each in on.reading.statements] or [None])
        place = chance.choice(["Suabia", "Germany", "Caria", "Ulm"])
        steps = [
            (on.state, "kind", chance.choice(["person", "figure", "place", "object"])),
            (on.state, "gender", chance.choice(["female", "male", "none"])),
            (on.state, "located_in", place),
            (on.state, "population", chance.choice("123"), "of"),
            (on.refer, chance.choice(["Wool", place]), chance.choice([None, desk.key("RESIN")])),
            (on.deny_reference, chance.choice(["Wool", place])),
            *([(on.reject, named.property, str(named.value))] * 2 if named else []),
        ]
        decide, *arguments = chance.choice(steps)
        with suppress(InputError):
            desk.undo(author) if chance.random() < 0.15 else desk.save(decide(*arguments), author)
    before, outcomes = shown(desk), desk.outcomes()
    assert outcomes.count("holds") > 3
    assert (desk.build().outcomes(), desk.decisions().are_unbuilt) == (outcomes, False)
    desk.file.unlink()  # What is shown now is the graph's own.
    assert shown(desk) == before


def test_the_command_decides_lists_and_undoes(desk, run_kg):
    def correct(*arguments):
        return run_kg("correct", desk.graph.folder, *arguments, env={"KG_AUTHOR": "Ada"})

    saved = correct("Aalen", "--state", "on_water=Kochen", "--instead-of", "Kocher", "--comment", "misprint")
    assert "it does not state on water: Kocher." in saved.stdout
    assert "it states on water: Kochen, in the words “on the river Kocher”." in saved.stdout
    correct("Aalen", "--reference", "Wool", "--means", "Resin")
    correct("Aalen", "--name", "Suabia", "--no-match")
    correct("Aalen", "--kind", "object")
    assert correct("Candle", "--reference", "Resin", "--wrong").stdout.startswith("CANDLE (E/e4~candle")
    correct("Candle", "--join")
    assert "Taken back: CAMP (E/e4, division 1): no other article begins at “CANDLE”." in correct("--undo").stdout
    read = correct("Aalen", "--show").stdout
    assert "object (by Ada)" in read
    assert "Kochen  “on the river Kocher” (by Ada)" in read
    assert "Suabia -> nothing in the graph (by Ada)" in read
    assert "Wool -> RESIN (e7) (by Ada)" in read
    assert correct("--list").stdout.count("holds") == 6
    assert "--means goes with --name or --reference" in correct("Aalen", "--means", "Ulm").stderr
