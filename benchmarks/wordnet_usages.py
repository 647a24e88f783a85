"""Writes an English usage table from WordNet's senses and examples, with some senses hidden to play the novel ones.

python -m benchmarks.wordnet_usages OUT.tsv
"""

import csv
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from align.senses.contexts import locate

WORDNET = Path("/usr/share/wordnet")
"""Debian's `wordnet-base` puts it here."""
WORDS, HELD_OUT_WORDS = 350, 150
HIDDEN_SHARE = 0.3
MAX_SENSES, MIN_EXAMPLES, MIN_LETTERS = 8, 6, 4


class Synset(NamedTuple):
    id: str
    gloss: str
    examples: list[str]


def write_table(file: Path, held_out: bool = False) -> None:
    """Write the table that the shipped weights were fitted on, or a held-out one with other words."""
    rng = random.Random(0)
    words = {word: senses for word, senses in sorted(read_senses().items()) if is_suitable(senses)}
    shuffled = rng.sample(list(words), len(words))
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
        writer.writerow(["word", "sense_id", "gloss", "example", "period"])
        for word in shuffled[-HELD_OUT_WORDS:] if held_out else shuffled[:WORDS]:
            writer.writerows(rows_of(word, words[word], rng))


def is_suitable(senses: list[Synset]) -> bool:
    return len(senses) <= MAX_SENSES and sum(len(sense.examples) for sense in senses) >= MIN_EXAMPLES


def rows_of(word: str, senses: list[Synset], rng: random.Random) -> Iterator[list[str]]:
    """Yield a word's rows. One sense is always old. Old senses keep half of their examples, or one at most."""
    most = rng.choice([0, 1, 5, 5])
    for number, (id, gloss, examples) in enumerate(rng.sample(senses, len(senses))):
        examples = rng.sample(examples, len(examples))
        is_old = not number or rng.random() >= HIDDEN_SHARE
        kept = min(most, (len(examples) + rng.randrange(2)) // 2) if is_old else 0
        if is_old:
            yield from ([word, id, gloss, example, "old"] for example in examples[:kept] or [""])
        yield from ([word, id, gloss, example, "new"] for example in examples[kept:])


def read_senses() -> dict[str, list[Synset]]:
    """Read each word's senses, with those of their examples that use this word and not a synonym."""
    words = defaultdict(list)
    for part in ("noun", "verb", "adj"):
        for line in (WORDNET / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):
                continue
            head, _, definition = line.partition(" | ")
            offset, _, _, hex_count, *fields = head.split()
            synonyms = fields[::2][: int(hex_count, 16)]
            gloss = definition.partition('"')[0].strip("; ")
            examples = re.findall(r'"([^"]+)"', definition)
            for word in synonyms:
                if word.isalpha() and word.islower() and len(word) >= MIN_LETTERS:
                    own = [example for example in examples if word[:-1] in example and locate(word, example, "und")]
                    words[word].append(Synset(f"{part}-{offset}", gloss, own))
    return words


if __name__ == "__main__":
    write_table(Path(sys.argv[1]))
