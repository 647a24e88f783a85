"""Where the real data is: in a folder beside the checkout."""

from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
SETS = SHARED / "sets"
ENCYCLOPEDIAS = ("de", "en", "heiligen")
"""The sets of whole historical articles."""
LINKED = (*ENCYCLOPEDIAS, "pauly", "webster", "mwsa-de")
BRITANNICA = SETS / "britannica"
OWN_LINKS = Path(__file__).with_name("labels") / "links-britannica.tsv"
"""Further rows of that set, model-labelled."""
