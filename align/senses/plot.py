"""Plots scores against the threshold, as the paper shows them."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from align.senses.scores import COLUMNS, SenseScores
from ingest.errors import InputError
from ingest.storage.files import atomic_write

THRESHOLDS = [step / 20 for step in range(21)]
FORMATS = (".png", ".svg", ".pdf")


def check_can_draw(file: Path) -> None:
    if file.suffix.lower() not in FORMATS:
        raise InputError.at(file, f"a plot's name must end in {', '.join(FORMATS)}")
    if not find_spec("matplotlib"):
        raise InputError.needs_extra("--plot", "plot")


def draw(curve: Sequence[SenseScores], baseline: SenseScores, title: str, file: Path) -> None:
    """Draw `curve`, which has the scores at each of `THRESHOLDS`."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    for name, values, level in zip(COLUMNS, zip(*curve, strict=True), baseline, strict=True):
        (line,) = axes.plot(THRESHOLDS, values, marker=".", label=name)
        if level:
            axes.axhline(level, color=line.get_color(), linestyle=":", label=f"{name}, one sense a word")
    axes.set(xlabel="threshold", ylabel="score", xlim=(0, 1))
    axes.set_title(title, parse_math=False)
    axes.legend(fontsize="small")
    with atomic_write(file) as draft:
        figure.savefig(draft, format=file.suffix[1:].lower(), dpi=150)
