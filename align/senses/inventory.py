"""Lists what became of each word's senses in a table: which live on, which are novel, and which vanished."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from align.records import Status
from align.senses.merging import Labels
from ingest.storage.files import write_tsv
from ingest.tables.formulas import escape_formula
from ingest.tables.usages import Word


class InventoryRow(NamedTuple):
    word: str
    sense_id: str
    status: Status
    usages: int
    gloss: str
    example: str
    """This is one of the new usages."""


def sense_ids(word: Word, labels: Labels) -> list[str]:
    ids = _ids(word, labels)
    return [ids[label] for label in labels]


def inventory_rows(word: Word, labels: Labels) -> Iterator[InventoryRow]:
    for label, sense_id in enumerate(_ids(word, labels)):
        usages = [word.usages[row].text for row in np.flatnonzero(labels == label)]
        if label >= len(word.senses):
            yield InventoryRow(word.lemma, sense_id, "novel", len(usages), "", usages[0])
        else:
            status: Status = "old" if usages else "unattested"
            example = usages[0] if usages else ""
            yield InventoryRow(word.lemma, sense_id, status, len(usages), word.senses[label].gloss, example)


def write_inventory(senses: Iterable[InventoryRow], file: Path) -> None:
    rows = ([escape_formula(str(cell)) for cell in sense] for sense in senses)
    write_tsv(file, [InventoryRow._fields, *rows])


def _ids(word: Word, labels: Labels) -> list[str]:
    """List the ids by label. An earlier run's novel senses may be old ones now, so their ids are passed over."""
    old = [sense.id for sense in word.senses]
    numbered = (f"novel_{word.lemma}_{number}" for number in count(1))
    fresh = (sense_id for sense_id in numbered if sense_id not in old)
    n_novel = max(0, int(labels.max()) + 1 - len(old))
    return [*old, *islice(fresh, n_novel)]
