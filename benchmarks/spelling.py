"""How often modernising gives the right word, beside leaving words unchanged, and how often it harms a modern one."""

import csv
import json
import re
from collections import Counter
from itertools import islice

from benchmarks.shared import SHARED
from ingest.text.folding import modern_type
from ingest.text.spelling import modernise, name_key

LEADS = 3000


def read_pairs(name: str) -> list[tuple[str, str, int]]:
    """Read the pairs of words in a table, in lower case, with their counts. Punctuation is left out."""
    with (SHARED / "spelling" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    words = (row for row in rows if any(letter.isalpha() for letter in row["modern"]))
    return [(row["historical"].lower(), row["modern"].lower(), int(row["count"])) for row in words]


def accuracies(pairs: list[tuple[str, str, int]]) -> list[float]:
    """Measure the shares of tokens that are right unchanged, in modern type, once modernised, and by lookup key."""
    right = [0, 0, 0, 0]
    for old, new, count in pairs:
        same_key = name_key(old, "de") == name_key(new, "de")
        for column, hit in enumerate((old == new, modern_type(old) == new, modernise(old, "de") == new, same_key)):
            right[column] += count * hit
    return [hits / sum(count for *_, count in pairs) for hits in right]


def modern_words(language: str) -> Counter[str]:
    with (SHARED / "sets" / language / "pages.jsonl").open(encoding="utf-8") as file:
        leads = [json.loads(line)["text"] for line in islice(file, LEADS)]
    return Counter(word for lead in leads for word in re.findall(r"[^\W\d_]+", lead))


def harm(words: Counter[str], language: str) -> tuple[float, float]:
    """Measure the shares of modern tokens and of distinct modern words that are changed."""
    changed = [word for word in words if modernise(word, language) != word]
    return sum(words[word] for word in changed) / words.total(), len(changed) / len(words)


def main() -> None:
    impact = read_pairs("impact")
    tables = {
        "RIDGES train (fitted)": read_pairs("train"),
        "RIDGES dev": read_pairs("dev"),
        "IMPACT, even rows (fitted)": impact[::2],
        "IMPACT, odd rows": impact[1::2],
    }
    print("| German words | unchanged | modern type only | modernised | same key |\n| --- | --- | --- | --- | --- |")
    for name, pairs in tables.items():
        print(f"| {name} |", " | ".join(f"{share:.1%}" for share in accuracies(pairs)), "|")
    print("\n| Wikipedia leads | tokens changed | distinct words changed |\n| --- | --- | --- |")
    for language in ("de", "en"):
        tokens, distinct = harm(modern_words(language), language)
        print(f"| {language} | {tokens:.2%} | {distinct:.2%} |")


if __name__ == "__main__":
    main()
