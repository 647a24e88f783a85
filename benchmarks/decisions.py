"""Where decisions land after a new transcription.

    python -m benchmarks.decisions [SEED]

Every division of a work is anchored. Then the work is damaged, read again, and the anchors are placed.
"""

import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.shared import SETS
from ingest.tei.inputs import find_works
from kg.pipeline.deciding import placer_among
from kg.pipeline.reading import read_edition
from kg.pipeline.runner import Runner

WORKS = ("en/Britannica-1810.xml", "de/DamenConvLex-1834.xml")
MISREADINGS = dict(zip("sehnito", "fcbulra", strict=True))
DROPPED, MISREAD_HEADWORDS, MISREAD_LETTERS = 0.05, 0.15, 0.05
ENTRY = re.compile(r'<entry\b[^>]*?xml:id="([^"]+)".*?</entry>', re.DOTALL)
MARKUP = re.compile(r"(<[^>]*>|&#?\w+;)")


def misread(xml: str, share: float, chance: random.Random) -> str:
    def letters(text: str) -> str:
        return "".join(MISREADINGS.get(letter, letter) if chance.random() < share else letter for letter in text)

    return "".join(part if MARKUP.fullmatch(part) else letters(part) for part in MARKUP.split(xml))


def misread_one_letter(xml: str, chance: random.Random) -> str:
    places = [found.start() for found in re.finditer(r"\w(?=[^<>&;]*<)", xml)]
    place = chance.choice(places)
    return xml[:place] + ("C" if xml[place].isupper() else "c") + xml[place + 1 :]


def damage(xml: str, chance: random.Random) -> tuple[str, dict[str, str]]:
    """Drop entries, hand their ids on to the next ones, and misread letters. Map the new ids to the old."""
    free_ids, old_id = iter(ENTRY.findall(xml)), {}

    def damaged(entry: re.Match[str]) -> str:
        if chance.random() < DROPPED:
            return ""
        old_id[new := next(free_ids)] = entry[1]
        head, end, body = entry[0].replace(f'"{entry[1]}"', f'"{new}"', 1).partition("</form>")
        if chance.random() < MISREAD_HEADWORDS:
            head = misread_one_letter(head + end, chance).removesuffix(end)
        return head + end + misread(body, MISREAD_LETTERS, chance)

    return ENTRY.sub(damaged, xml), old_id


def measure(file: Path, seed: int) -> Counter[str]:
    xml, old_id = damage(file.read_text(encoding="utf-8"), random.Random(seed))
    with tempfile.TemporaryDirectory() as scratch:
        (copy := Path(scratch, file.name)).write_text(xml, encoding="utf-8")
        before, after = (read_edition(find_works([str(path)])[0], Runner()) for path in (file, copy))
    earlier, later = (placer_among([read.edition], read.articles) for read in (before, after))
    origin = {article.id: old_id[article.host or article.id] for article in after.articles}
    kept, counts = set(old_id.values()), Counter[str]()
    for article in before.articles:
        entry = article.host or article.id
        for division in article.divisions:
            found = later.place(cited := earlier.cite(division.key))
            outcome = (
                "reported" if isinstance(found, str) else "followed" if origin[found.key.entry] == entry else "astray"
            )
            counts[f"{'kept' if entry in kept else 'dropped'}, {outcome}"] += 1
            if outcome == "astray":
                print(f"  {cited.headword}: {cited.anchor.text[:70]}\n    went to {found.headword}: {found.body[:70]}")
    return counts


if __name__ == "__main__":
    for work in WORKS:
        print(work, sorted(measure(SETS / work, int(sys.argv[1]) if sys.argv[1:] else 0).items()))
