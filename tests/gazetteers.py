"""Three invented works with places, lives and subject labels. One counts from Ferro, and one from no known meridian."""

import kg
from tests.encyclopedias import write_edition

FROM_FERRO = [
    ("DUBLIN", "a city of Ireland. Long. 11. 20. Lat. 53. 21."),
    ("LYONS", "a city of France. Long. 22. 29. Lat. 45. 46."),
    ("OAKTON", "a village of Germany. Long. 27. 40. Lat. 50. 0."),
    ("VIENNA", "a city of Germany. Long. 34. 2. Lat. 48. 13."),
    ("ALOE", "in Botany, a genus of plants with thick leaves."),
    ("AUK", "in Ornithology, a bird of the northern seas."),
    ("ARDEN", "JOHN, an English poet, was born in 1690, and died in 1750. He wrote odes."),
    ("AURORA", "in Mythology, the goddess of the morning. She opens the gates of the day."),
]
POETS = [
    (f"B{letter}RTON", "JOHN, an English poet of the 16th century. He wrote odes.") for letter in "ABCDEFGHIJKLMNO"
]
POETESSES = [(f"C{letter}RTON", "MARY, an English poetess, was born in 1690. She wrote odes.") for letter in "AEIOU"]
FROM_PARIS = [
    ("ALOE", "a genus of plants with thick leaves. See Botany Index."),
    *POETS,
    *POETESSES,
    ("DORTON", "an English painter."),
    ("ELMTON <b>", "a village of Portugal. W. Long. 10. 20. N. Lat. 40. 0."),
    ("OAKTON", "a village of Germany. E. Long. 7. 50. N. Lat. 50. 0."),
    ("YEWTON", "a village of Norway. E. Long. 8. 0. N. Lat. 5. 0."),
]
UNRECKONED = [("ZEWTON", "a village. E. Long. 20. 0. N. Lat. 50. 0.")]
MANIFEST = '[[edition]]\nfiles = "paris.xml"\nmeridian = "Paris"\n'


def build_gazetteers(folder):
    """Build the works without Wikipedia."""
    (works := folder / "works").mkdir()
    write_edition(works / "ferro.xml", 1750, sorted(FROM_FERRO))
    write_edition(works / "paris.xml", 1800, FROM_PARIS)
    write_edition(works / "unreckoned.xml", 1850, UNRECKONED)
    (works / "kg.toml").write_text(MANIFEST, encoding="utf-8")
    return kg.build([works], folder / "graph")
