"""Writes a German usage table: sentences of the two German encyclopedias, against the senses of their articles.

    python -m benchmarks.german_usages OUT.tsv

The senses are model-labelled. An old sense is a division's opening, and a usage is novel if that does not define it.
On a new row of the labels, `number` counts the occurrences of the `form` in the entry.
"""

import csv
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from align.senses.concordance import quotation_around
from benchmarks.shared import SETS
from ingest.records import Article
from ingest.storage.files import write_tsv
from ingest.tei.inputs import find_works
from kg.pipeline.reading import read_editions
from kg.pipeline.runner import Runner

LABELS = Path(__file__).with_name("labels") / "senses-de.tsv"
COLUMNS = ("word", "period", "sense_id", "gloss", "example", "indices_target_token")


def write_table(file: Path) -> None:
    editions = read_editions(find_works([str(path) for path in sorted((SETS / "de").glob("*.xml"))]), Runner())
    articles = {(article.edition, article.id): article for read in editions for article in read.articles}
    write_tsv(file, [COLUMNS, *_rows(articles)])


def _rows(articles: Mapping[tuple[str, str], Article]) -> Iterator[list[str]]:
    with LABELS.open(encoding="utf-8") as stream:
        for label in csv.DictReader(stream, delimiter="\t"):
            article, index = articles[label["edition"], label["entry"]], int(label["number"]) - 1
            cells = [label["word"], label["period"], label["sense_id"]]
            if label["period"] == "old":
                yield [*cells, article.divisions[index].opening, "", ""]
                continue
            occurrences = list(re.finditer(re.escape(label["form"]), article.text))
            usage = quotation_around(article, *occurrences[index].span(), None)
            yield [*cells, "", usage.text, "{}:{}".format(*usage.word_span)]


if __name__ == "__main__":
    write_table(Path(sys.argv[1]))
