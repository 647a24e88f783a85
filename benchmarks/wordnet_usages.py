"""An English usage table from WordNet's senses and examples, with some senses hidden to play the novel ones.

python -m benchmarks.wordnet_usages OUT.tsv
"""

import csv
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from align.senses.targets import locate

WORDNET = Path("/usr/share/wordnet")
"""Where Debian's `wordnet-base` puts it."""
WORDS, HELD_OUT_WORDS = 350, 150
HIDDEN = 0.3
MAX_SENSES, MIN_EXAMPLES = 8, 6

Sense = tuple[str, str, list[str]]


def write_table(file: Path, held_out: bool = False) -> None:
    """The shipped weights were fitted on the plain table. The held-out one has other words."""
    chance = random.Random(0)
    words = {word: senses for word, senses in sorted(read_senses().items()) if is_suitable(senses)}
    shuffled = chance.sample(list(words), len(words))
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
        writer.writerow(["word", "sense_id", "gloss", "example", "period"])
        for word in shuffled[-HELD_OUT_WORDS:] if held_out else shuffled[:WORDS]:
            writer.writerows(rows_of(word, words[word], chance))


def is_suitable(senses: list[Sense]) -> bool:
    return len(senses) <= MAX_SENSES and sum(len(examples) for *_, examples in senses) >= MIN_EXAMPLES


def rows_of(word: str, senses: list[Sense], chance: random.Random) -> Iterator[list[str]]:
    """One sense is always old. Old senses keep half of their examples, as in a corpus, or one at most."""
    most = chance.choice([0, 1, 5, 5])
    for number, (id, gloss, examples) in enumerate(chance.sample(senses, len(senses))):
        examples = chance.sample(examples, len(examples))
        is_old = not number or chance.random() >= HIDDEN
        kept = min(most, (len(examples) + chance.randrange(2)) // 2) if is_old else 0
        if is_old:
            yield from ([word, id, gloss, example, "old"] for example in examples[:kept] or [""])
        yield from ([word, id, gloss, example, "new"] for example in examples[kept:])


def read_senses() -> dict[str, list[Sense]]:
    """Each word's senses, with those of their examples that use this word and not a synonym."""
    words = defaultdict(list)
    for part in ("noun", "verb", "adj"):
        for line in (WORDNET / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):
                continue
            head, _, definition = line.partition(" | ")
            fields, gloss = head.split(), definition.partition('"')[0].strip("; ")
            examples = re.findall(r'"([^"]+)"', definition)
            for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
                if word.isalpha() and word.islower() and len(word) > 3:
                    own = [example for example in examples if word[:-1] in example and locate(word, example, "und")]
                    words[word].append((f"{part}-{fields[0]}", gloss, own))
    return words


if __name__ == "__main__":
    write_table(Path(sys.argv[1]))
