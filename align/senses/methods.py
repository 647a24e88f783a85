"""Runs any of the inducers on a usage table, behind one signature."""

import logging
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from align.encoders.models import member_names
from align.encoders.protocol import SpanEncoder
from align.encoders.runtime import load_encoder
from align.senses import paper
from align.senses.inducer import induce_table
from align.senses.merging import THRESHOLD, Labels
from align.senses.model import load_model
from ingest.batching import sample_evenly
from ingest.errors import InputError
from ingest.progress import track
from ingest.tables.usages import UsageTable
from ingest.text.language import detect_language

log = logging.getLogger(__name__)

Labeller = Callable[[float], Labels]
"""Gives the labels of one word's usages at a threshold."""

SAMPLED_WORDS, SAMPLED_USAGES, SAMPLED_CHARACTERS = 100, 5, 500


def labellers(
    table: UsageTable, method: str, model: str | None = None, weights: Path | None = None, language: str | None = None
) -> tuple[list[Labeller], float]:
    """Do the slow work, and return a labeller for each word together with the method's default threshold."""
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
    induced = induce_table(words, language, fitted, encoder)
    return [word.labels for word in induced], induced[0].thresholds.novelty


def encoder_on_all_cores(model: str) -> SpanEncoder:
    return load_encoder(model, threads=os.cpu_count() or 1)


def language_of(table: UsageTable, given: str | None = None) -> str:
    """Detect the language of the new usages, unless the user names it."""
    from langcodes import standardize_tag, tag_is_valid

    if given and not tag_is_valid(given):
        raise InputError(f"--language takes a tag such as de or fi, not {given!r}")
    if given:
        return str(standardize_tag(given))
    words = sample_evenly(table.words, SAMPLED_WORDS)
    texts = [usage.text[:SAMPLED_CHARACTERS] for word in words for usage in sample_evenly(word.usages, SAMPLED_USAGES)]
    language = detect_language(" ".join(texts))
    log.info("%s: taking the language to be %s; --language sets another.", table.file, language)
    return language
