"""The inducers that a usage table can be given to, behind one signature."""

import logging
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from align.encoders.models import member_names
from align.encoders.protocol import SpanEncoder
from align.encoders.runtime import load_encoder
from align.senses import paper
from align.senses.inducer import induce, label
from align.senses.merging import THRESHOLD, Labels
from align.senses.model import load_model
from ingest.batching import sample_evenly
from ingest.errors import InputError
from ingest.progress import track
from ingest.tables.usages import UsageTable

log = logging.getLogger(__name__)

Labeller = Callable[[float], Labels]
"""From a threshold to the labels of one word's usages."""

SAMPLED_WORDS = 100


def labellers(
    table: UsageTable, method: str, model: str | None = None, weights: Path | None = None, language: str | None = None
) -> tuple[list[Labeller], float]:
    """One for each word, with all the slow work done; and the method's own threshold."""
    words = track(table.words, "Inducing senses")
    if method in paper.METHODS:
        if weights:
            raise InputError(f"--weights is for the method auto; {method} has none")
        encoders = {name: encoder_on_all_cores(name) for name in member_names(model or paper.MODELS)}
        return [partial(paper.METHODS[method], paper.cluster_word(word, encoders)) for word in words], THRESHOLD
    fitted = load_model(weights)
    if model and model != fitted.encoder:
        raise InputError(f"the weights are for {fitted.encoder}; fit others with `kg train senses --model {model}`")
    encoder, language = encoder_on_all_cores(fitted.encoder), language_of(table, language)
    induced = [partial(label, induce(word, language, fitted, encoder), fitted, language) for word in words]
    return [*induced], fitted.settings(language).thresholds.novelty


def encoder_on_all_cores(model: str) -> SpanEncoder:
    return load_encoder(model, threads=os.cpu_count() or 1)


def language_of(table: UsageTable, given: str | None = None) -> str:
    """The language of the new usages, unless the user names it."""
    from langcodes import standardize_tag, tag_is_valid
    from py3langid import classify

    if given and not tag_is_valid(given):
        raise InputError(f"--language takes a tag such as de or fi, not {given!r}")
    if given:
        return str(standardize_tag(given))
    texts = [
        usage.text[:500]
        for word in sample_evenly(table.words, SAMPLED_WORDS)
        for usage in sample_evenly(word.usages, 5)
    ]
    language = str(classify(" ".join(texts))[0])
    log.info("%s: taking the language to be %s; --language sets another.", table.file, language)
    return language
