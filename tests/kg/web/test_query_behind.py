"""From a question to the query behind it, and from the command to a misspelt term."""

import csv
import io

import pytest


@pytest.mark.parametrize(
    "address",
    [
        "/questions/concept?concept=anchor",
        "/questions/changes?series=Cyclopaedia&since=1771&only-change=appears",
        "/questions/revisions?only-series=Cyclopaedia",
        "/questions/unique?edition=first&only-traced=false",
        "/questions/places?only-length=(unknown)",
        "/questions/forgotten?edition=ladies&kind=person",
    ],
)
def test_the_query_behind_a_question_gives_its_rows(client, address):
    (link,) = client.page(address).xpath("//a[normalize-space()='The query behind it']/@href")
    query = client.page(link).xpath("string(//textarea)")
    replies = client.get(f"{address}&format=csv"), client.post("/sparql.csv", data={"query": query})
    asked, written = (sorted(csv.reader(io.StringIO(reply.text))) for reply in replies)
    assert len(asked) > 1
    assert written == asked


def test_the_command_warns_of_a_misspelt_term_and_still_answers(world, run_kg):
    done = run_kg("query", world, "SELECT ?b { ?a kg:hedword ?b }", "--format", "csv")
    assert (done.returncode, done.stdout) == (0, "b\n")
    assert "no term kg:hedword; did you mean kg:headword?" in done.stderr
