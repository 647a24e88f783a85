"""Rules out most candidates at a glance, so that the costly features are measured for the few that may be right.

The screen is a conditional logit on a few cheap features, fitted like the linker's first pass.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from align.arrays import Rows, Values
from align.links.batch import CandidateBatch, cached
from align.links.features import names, statements
from align.links.network import Network, StoredNetwork, probabilities
from align.scoring.features import feature_matrix, speaks_against, speaks_for
from align.scoring.model_files import read_model, write_model

FORMAT = 1
BUNDLED = Path(__file__).with_name("screen.json")
LEAST_CHANCE = 0.015
"""A page is kept if it is at least so likely to be right."""
LEAST_SHARE_OF_THE_BEST = 0.02
"""Without word vectors, so is one with this share of the best's chance, since a user's model may give low cosines."""
STRETCH = 10
"""The cosine needs a far greater weight than the other features. Stretched, it is penalised like them."""
CHANCE_LIKENESS = 0.6
"""Unrelated names are up to this alike."""


@speaks_for()
def first_sentence_is_near(batch: CandidateBatch) -> Values:
    return STRETCH * batch.cosine("description", "glance", batch.word_vectors or batch.encoder)


@speaks_for()
def page_bears_a_near_name(batch: CandidateBatch) -> Values:
    return names.above(batch.similarity("plain_names", "plain_names"), CHANCE_LIKENESS)


@speaks_for()
def title_has_a_near_word(batch: CandidateBatch) -> Values:
    return names.above(batch.similarity("plain_names", "plain_words"), CHANCE_LIKENESS)


@speaks_for()
@cached
def title_is_the_name(batch: CandidateBatch) -> Values:
    sides = batch.division_subjects, batch.page_subjects
    of_divisions, of_pages = (np.array([subject.plain_names[0] for subject in side], object) for side in sides)
    return np.asarray(of_divisions[batch.division] == of_pages[batch.page], float)


@speaks_against()
def title_has_a_qualifier(batch: CandidateBatch) -> Values:
    return batch.of_page([bool(subject.qualifier) for subject in batch.page_subjects])


@speaks_against()
def source_lists_it_late(batch: CandidateBatch) -> Values:
    ranks = np.arange(len(batch.division)) - _first_rows(batch)
    return np.asarray(np.log1p(ranks))


def _first_rows(batch: CandidateBatch) -> Rows:
    """Find, for each row, the first row of its division."""
    return np.searchsorted(batch.division, batch.division)


CHEAP_FEATURES = (
    first_sentence_is_near,
    page_bears_a_near_name,
    title_has_a_near_word,
    title_has_a_qualifier,
    source_lists_it_late,
    title_is_the_name,
    statements.page_is_on_something_recent,
)


@dataclass(frozen=True, slots=True)
class Screen:
    general: Network
    with_word_vectors: Network


def screened(batch: CandidateBatch) -> CandidateBatch:
    """Keep each division's promising pages, any without a lead, and the namesakes that a reader would ask about."""
    if not batch.pages:
        return batch
    screen = load_screen()
    network = screen.with_word_vectors if batch.word_vectors else screen.general
    chances = probabilities(network.scores(feature_matrix(CHEAP_FEATURES, batch)), batch.division)
    ranked = np.lexsort((-chances, batch.division))
    best_rows = ranked[_first_rows(batch)]
    best_chances = chances[best_rows]
    is_promising = chances >= LEAST_CHANCE
    if not batch.word_vectors:
        is_promising |= chances >= LEAST_SHARE_OF_THE_BEST * best_chances
    is_best_and_named = (chances == best_chances) & (page_bears_a_near_name(batch) == 1)
    is_main_meaning = title_is_the_name(batch) > title_has_a_qualifier(batch)
    lacks_lead = batch.of_page([not page.text for page in batch.pages]) > 0
    return batch.narrowed(is_promising | is_best_and_named | is_main_meaning | lacks_lead, ranked)


class _ScreenFile(msgspec.Struct):
    format: int
    command: str
    general: StoredNetwork
    with_word_vectors: StoredNetwork


@cache
def load_screen() -> Screen:
    stored = read_model(BUNDLED, _ScreenFile, FORMAT, "linker")
    return Screen(stored.general.restored(CHEAP_FEATURES), stored.with_word_vectors.restored(CHEAP_FEATURES))


def save_screen(screen: Screen, command: str) -> None:
    networks = (StoredNetwork.of(network, CHEAP_FEATURES) for network in (screen.general, screen.with_word_vectors))
    write_model(BUNDLED, _ScreenFile(FORMAT, command, *networks))
