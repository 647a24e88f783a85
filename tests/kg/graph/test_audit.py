import csv
import io
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from scipy.stats import binomtest

import kg
from ingest.errors import InputError
from kg.graph.audit.rates import wilson_interval
from kg.graph.audit.records import Design
from kg.graph.audit.sampling import draw
from kg.graph.audit.wording import caveats
from kg.graph.exports.release.error_rates import error_rates
from kg.graph.exports.selection import Selection
from kg.graph.store.folder import AUDITS, CORRECTIONS
from kg.graph.writer import write_graph
from tests.kg.graph.conftest import BAND


@pytest.fixture
def graph(graph):
    yield graph
    (graph.folder / AUDITS).unlink(missing_ok=True)


def finding_on(audit, headword, edition):
    return next(each for each in audit.findings if (each.headword, each.division.edition) == (headword, edition))


def test_links_are_those_that_the_program_made_to_a_page(graph):
    audit = graph.audit("links")
    assert [(rate.stratum, rate.in_graph, rate.drawn) for rate in audit.rates] == [
        ("all", 9, 9),
        ("0.9 or more", 7, 7),
        ("0.7 to 0.9", 1, 1),
        ("below 0.7", 1, 1),
    ]
    assert finding_on(audit, "Anker", "ladies").claim == "is about Anchor"
    assert not {"NEW-YORCK", "ZEBRA"} & {finding.headword for finding in audit.findings}


def test_statements_and_changes_are_those_of_the_named_queries(graph):
    stated = {(row["entry"], f"{row['property']}: {row['value']}", row["quote"]) for row in graph.query("statements")}
    assert {(each.division.entry, each.claim, each.passage) for each in graph.audit("statements").findings} == stated
    changes = Counter(row["change"] for row in graph.query("changes") if row["change"] != "unknown")
    assert {rate.stratum: rate.drawn for rate in graph.audit("changes").rates[1:]} == changes
    assert finding_on(graph.audit("changes"), "ZEBRA", "second").claim == "appears: not in first"


def test_a_seed_fixes_the_sample_and_a_larger_one_begins_with_the_smaller(graph):
    small = graph.audit("statements", sample=3, seed=7).findings
    assert len(small) == 3
    assert graph.audit("statements").findings == small
    assert graph.audit("statements", sample=6).findings[:3] == small
    assert graph.audit("statements", sample=3, seed=8).findings != small


def test_every_finding_is_as_likely_to_be_drawn_whatever_its_doubt(graph):
    drawn = Counter(draw(graph, "links", Design(1, seed)).findings[0].name for seed in range(450))
    assert len(drawn) == 9
    assert all(30 <= count <= 70 for count in drawn.values())


@pytest.mark.parametrize(("wrong", "judged"), [(0, 1), (0, 100), (7, 100), (30, 30), (4, 9)])
def test_the_interval_is_wilsons(wrong, judged):
    assert wilson_interval(wrong, judged) == pytest.approx(binomtest(wrong, judged).proportion_ci(method="wilson"))


def test_the_latest_verdict_counts_and_cannot_tell_is_left_out(graph):
    audit = graph.audit("links")
    doubtful = finding_on(audit, "Anker", "ladies")
    audit.judge(doubtful, "right", "Ada")
    audit.judge(doubtful, "wrong", "Bea", "an emblem")
    audit.judge(finding_on(audit, "AAR", "first"), "right", "Ada")
    audit.judge(finding_on(audit, "AAR", "second"), "cannot tell", "Ada")
    whole, sure, probable, unsure = kg.open(graph.folder).audit("links").rates
    assert (whole.right, whole.wrong, whole.cannot_tell, whole.share_wrong) == (1, 1, 1, 0.5)
    assert (sure.share_wrong, probable.share_wrong, unsure.share_wrong) == (0, None, 1)
    assert len(json.loads((graph.folder / AUDITS).read_text("utf-8"))["verdicts"]) == 4
    assert not (graph.folder / CORRECTIONS).exists()


def test_verdicts_that_are_given_at_once_are_all_kept(graph):
    audit = graph.audit("links")
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda finding: audit.judge(finding, "right", "Ada"), audit.findings))
    assert graph.audit("links").rates[0].right == 9


def test_a_verdict_outlasts_a_build_and_counts_only_while_its_finding_is_the_same(contents, tmp_path):
    write_graph(contents, tmp_path)
    audit = kg.open(tmp_path).audit("links")
    for finding in audit.findings:
        audit.judge(finding, "wrong" if finding.headword == "Anker" else "right", "Ada")
    links = [
        replace(each, target=BAND) if each.division.entry == "anker" else each for each in contents.alignment.links
    ]
    articles = [replace(each, text=each.text.replace("Thebes", "Athens")) for each in contents.articles]
    write_graph(replace(contents, articles=articles, alignment=replace(contents.alignment, links=links)), tmp_path)

    changed = kg.open(tmp_path).audit("links")
    assert (changed.rates[0].right, changed.rates[0].wrong) == (7, 0)
    assert {each.headword for each in changed.unjudged} == {each.headword for each in changed.outdated}
    assert {each.headword for each in changed.unjudged} == {"Anker", "AMPHITRYON"}
    assert "another seed" in caveats(changed)[-1]

    write_graph(contents, tmp_path)
    restored = kg.open(tmp_path).audit("links")
    assert (restored.rates[0].right, restored.rates[0].wrong, caveats(restored)) == (8, 1, [])


@pytest.mark.parametrize(
    ("text", "message"), [('{"format": 2, "verdicts": {}}', "newer Encyclograph"), ('{"format": 1, "ver', "is damaged")]
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(graph, text, message):
    (file := graph.folder / AUDITS).write_text(text, "utf-8")
    with pytest.raises(InputError, match=f"{AUDITS}: .*{message}"):
        graph.audit("links", sample=3)
    assert file.read_text("utf-8") == text


def test_a_bad_request_is_refused_and_saves_nothing(graph):
    with pytest.raises(InputError, match="1 to 10,000"):
        graph.audit("links", sample=0)
    with pytest.raises(InputError, match="choose from links"):
        graph.audit("senses")
    assert not (graph.folder / AUDITS).exists()


def test_the_command_lists_the_sample_and_gives_the_rate(graph, run_kg):
    listed = run_kg("audit", graph.folder, "links", "--sample", 4, "--format", "csv").stdout
    audit = graph.audit("links")
    assert [row["claim"] for row in csv.DictReader(io.StringIO(listed))] == [each.claim for each in audit.findings]
    for finding, answer in zip(audit.findings, ("right", "right", "wrong", "right"), strict=True):
        audit.judge(finding, answer, "Ada")
    printed = " ".join(run_kg("audit", graph.folder, "links").stdout.split())
    assert "Of 4 judged, 1 is wrong: 25.0% (95% interval: 4.6% to 69.9%)." in printed


def test_a_release_gives_the_rates_that_were_measured(graph):
    audit = graph.audit("links", sample=2)
    assert error_rates(Selection(graph))[0].startswith("No error rates were measured")
    audit.judge(audit.findings[0], "wrong", "Ada")
    readme = "\n".join(error_rates(Selection(graph)))
    assert "| all | 9 | 2 | 1 | 1 | 100.0% | 20.7% to 100.0% |" in readme
    assert "provisional, with 1 still to be judged" in readme


def test_a_sample_can_keep_to_an_edition_and_a_property(graph):
    whole = graph.audit("statements")
    for finding in whole.findings:
        whole.judge(finding, "wrong" if finding.claim == "kind: figure" else "right", "Ada")
    assert graph.audit("statements", property="kind").rates[0].share_wrong == 1 / 4
    narrow = graph.audit("statements", edition="1834")
    assert sorted(finding.headword for finding in narrow.findings) == ["Abel, Clara", "Adam", "Adam"]
    assert (narrow.rates[0].share_wrong, caveats(narrow)) == (0, [])
    assert "3 statements of the property kind in ladies" in "\n".join(error_rates(Selection(graph)))
    assert graph.audit("statements", edition="", property="").findings == whole.findings


@pytest.mark.parametrize(
    ("subject", "choices", "message"),
    [
        ("links", {"property": "born"}, "only statements"),
        ("statements", {"property": "colour"}, "no property 'colour'"),
        ("statements", {"property": "born", "edition": "first"}, "no statements of the property born in first"),
    ],
)
def test_a_sample_of_nothing_is_refused(graph, subject, choices, message):
    with pytest.raises(InputError, match=message):
        graph.audit(subject, **choices)
