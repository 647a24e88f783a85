from pathlib import Path
from typing import Annotated

import typer

from ingest.errors import InputError


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The model, and its checkpoint.")],
    tei: Annotated[list[Path] | None, typer.Argument(metavar="TEI...", help="Encyclopedias to learn from.")] = None,
    wikipedia: Annotated[list[Path] | None, typer.Option(metavar="INDEX|FILE", help="Pages to learn from.")] = None,
    model: Annotated[str, typer.Option(metavar="NAME|DIR", help="The model to start from.")] = "deepset/gbert-base",
    sentences: Annotated[int, typer.Option(min=1, max=10_000_000, help="At most so many are drawn.")] = 100_000,
    epochs: Annotated[int, typer.Option(min=1, max=1000, help="Passes over the sentences.")] = 1,
    minutes: Annotated[float | None, typer.Option(min=0, help="Save and stop after this long.")] = None,
    bfloat16: Annotated[bool, typer.Option("--bfloat16", help="Faster on processors that have it.")] = False,
) -> None:
    """Train a sentence model without labels, for `kg build --method tsdae`. The same command resumes it."""
    import math
    from itertools import chain

    from align.encoders.originals import TRAINED_MODEL
    from align.encoders.training_sentences import MAX_WORDS, MIN_WORDS, sample_sentences
    from align.encoders.tsdae import planned_steps, train
    from ingest.tei.inputs import find_works
    from kg.training.corpora import article_texts, leads

    if not tei and not wikipedia:
        raise InputError("give TEI files, --wikipedia or both to learn from")
    TRAINED_MODEL.check_writable(output)
    works = find_works(tei) if tei else []
    corpora = [chain.from_iterable(map(article_texts, works)), *map(leads, wikipedia or [])]
    if not (sample := sample_sentences(corpora, sentences)):
        raise InputError(f"these texts have no sentence of {MIN_WORDS} to {MAX_WORDS} words to learn from")
    run = train(model, sample, output, epochs, math.inf if minutes is None else minutes, bfloat16)
    total = planned_steps(sample, epochs)
    print(f"{output}: {run.steps:,} of {total:,} steps over {len(sample):,} sentences, loss {run.loss}")
    if run.steps < total:
        print("The model can be used as it is. The same command trains on.")
    print(f"Use it with: kg build ... --method tsdae --model {output}")
