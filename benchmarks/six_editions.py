"""A corpus of the paper's size, made of Webster's real text: six editions, 299,907 articles, 27 million words.

Editions draw their headwords from one stock, so they overlap. Each rewords a definition in its own way, and pads
it with passages of its own, so that no cache meets a text twice.
"""

import random
import re
from itertools import accumulate
from pathlib import Path

EDITIONS = {
    1809: (6_960, 200),
    1834: (7_099, 205),
    1837: (7_049, 370),
    1854: (39_755, 57),
    1905: (156_264, 112),
    1911: (82_780, 29),
}
"""Year: articles, and mean words in one."""
ENTRY = re.compile(r"<term>(.*?)</term></form><sense><def>(.*?)</def>")
NUMBERED = re.compile(r"\(?\w\)|\d+\.")
OPENING = 60
REPLACED = 0.15


def write_six_editions(webster: Path, folder: Path, every: int = 1) -> list[Path]:
    source = webster.read_text(encoding="utf-8")
    header = source[: source.index("<entry")]
    stock = ENTRY.findall(source)[::every]
    running = [word for _, text in stock for word in text.split() if not NUMBERED.fullmatch(word)]
    # Long articles are on things that every edition has.
    weights = list(accumulate(len(text) ** 0.5 for _, text in stock))
    folder.mkdir(parents=True, exist_ok=True)
    for year, (size, length) in EDITIONS.items():
        chance = random.Random(year)
        with (folder / f"Edition-{year}.xml").open("w", encoding="utf-8") as file:
            file.write(header.replace("1913", str(year)))
            for number, place in enumerate(_draw(weights, size // every, chance)):
                headword, text = stock[place]
                words = [chance.choice(running) if chance.random() < REPLACED else w for w in text.split()[:OPENING]]
                wanted = max(8, round(chance.expovariate(1 / length)))
                start = chance.randrange(len(running))
                words = (words + running[start : start + wanted])[:wanted]
                form = f'<form type="lemma"><term>{headword}</term></form>'
                file.write(f'<entry xml:id="e{number}">{form}<sense><def>{" ".join(words)}</def></sense></entry>\n')
            file.write("</body></text></TEI>\n")
    return sorted(folder.glob("Edition-*.xml"))


def _draw(weights: list[float], size: int, chance: random.Random) -> list[int]:
    """An edition larger than the stock has all of it, and some headwords twice."""
    places = range(len(weights))
    if size >= len(weights):
        return sorted([*places, *chance.sample(places, size - len(weights))])
    drawn: set[int] = set()
    while len(drawn) < size:
        drawn.update(chance.choices(places, cum_weights=weights, k=size - len(drawn)))
    return sorted(drawn)
