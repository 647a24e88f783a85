"""Runs TSDAE training, which can be broken off at any moment and taken up again."""

import logging
import math
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

import msgspec

from align.encoders.originals import TRAINED_MODEL, fetch, loadable
from ingest.batching import batched
from ingest.errors import InputError
from ingest.progress import track
from ingest.storage.cache import text_digest

if TYPE_CHECKING:
    from align.encoders.autoencoder import AutoEncoder

BATCH_SIZE = 8
BATCHES_SORTED_TOGETHER = 50
CHECKPOINT_SECONDS = 300
STEPS_BEFORE_ESTIMATE = 10
RUN_FILE = "training.json"

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class TrainingRun:
    base: str
    sentences: str
    """This is a digest of the sentences."""
    steps: int = 0
    loss: float | None = None
    """This is the mean since the checkpoint before."""


def planned_steps(sentences: Sequence[str], epochs: int) -> int:
    return epochs * math.ceil(len(sentences) / BATCH_SIZE)


def train(
    base: str,
    sentences: Sequence[str],
    folder: Path,
    epochs: int = 1,
    minutes: float = math.inf,
    bfloat16: bool = False,
) -> TrainingRun:
    """Train on from the folder's checkpoint, until the epochs or the minutes are over. Each checkpoint is a model."""
    run = _last_run(folder, TrainingRun(base, text_digest("\n".join(sentences), length=16)))
    first, total = run.steps, planned_steps(sentences, epochs)
    if first >= total:
        return run
    autoencoder = _load_autoencoder(base)
    if first:
        autoencoder.restore(TRAINED_MODEL.current(folder))
    log.info("Training on %s from step %d of %d.", autoencoder.encoder.device.type.upper(), first + 1, total)
    started = saved = time.monotonic()
    losses = []
    batches = islice(_batches(sentences, epochs), first, None)
    for step, batch in enumerate(track(batches, "Training", total - first), first + 1):
        losses.append(autoencoder.train_step(batch, seed=step, bfloat16=bfloat16))
        now = time.monotonic()
        seconds_a_step = (now - started) / (step - first)
        left = timedelta(seconds=round(seconds_a_step * (total - step)))
        if step - first == STEPS_BEFORE_ESTIMATE:
            log.info("At this rate the rest takes %s. If you stop it, the same command resumes.", left)
        is_last = step == total or now - started >= minutes * 60
        if is_last or now - saved >= CHECKPOINT_SECONDS:
            run = replace(run, steps=step, loss=round(fmean(losses), 3))
            with TRAINED_MODEL.rewriting(folder) as draft:
                autoencoder.save(draft)
                (draft / RUN_FILE).write_bytes(msgspec.json.encode(run))
            log.info("Saved step %d of %d; loss %.2f; %s to go.", step, total, run.loss, left)
            saved, losses = time.monotonic(), []
        if is_last:
            break
    return run


def _last_run(folder: Path, wanted: TrainingRun) -> TrainingRun:
    TRAINED_MODEL.check_writable(folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        record = TRAINED_MODEL.current(folder) / RUN_FILE
    except InputError:  # There is no checkpoint yet.
        return wanted
    try:
        run = msgspec.json.decode(record.read_bytes(), type=TrainingRun)
    except msgspec.DecodeError as error:
        raise InputError.at(record, f"is damaged ({error})") from error
    if (run.base, run.sentences) != (wanted.base, wanted.sentences):
        difference = f"from {run.base}" if run.base != wanted.base else "on other sentences"
        raise InputError(f"{folder} holds a model trained {difference}; repeat its command or choose another place")
    return run


def _load_autoencoder(base: str) -> "AutoEncoder":
    original = fetch(base)
    import transformers

    from align.encoders.autoencoder import AutoEncoder

    # It would list the decoder's new weights as if they were a fault.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        with loadable(original) as folder:
            return AutoEncoder(folder)
    except Exception as error:  # A broken model can fail anywhere in the libraries.
        cause = str(error).partition("\n")[0]
        raise InputError(f"{base} cannot be trained as TSDAE, which needs a BERT-like model ({cause})") from error


def _batches(sentences: Sequence[str], epochs: int) -> Iterator[list[str]]:
    """Yield batches in random order, each of sentences that are about as long, so that little is spent on padding."""
    for epoch in range(epochs):
        rng = random.Random(epoch)
        shuffled = rng.sample(sentences, len(sentences))
        for group in batched(shuffled, BATCH_SIZE * BATCHES_SORTED_TOGETHER):
            batches = list(batched(sorted(group, key=len), BATCH_SIZE))
            yield from rng.sample(batches, len(batches))
