"""The markovify adapter: seeded order-2 chains over letters or words."""

import random
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import markovify
from markovify.chain import BEGIN, END

from generator.text.english import sanitize_text

MAX_ATTEMPTS = 40
TERMINAL_PUNCTUATION = ".!?。！？"

_DETERMINERS = frozenset({"the", "a", "my", "our", "your", "thy", "every"})
_CONNECTIVES = frozenset(
    {"and", "until", "for", "where", "when", "before", "so", "of", "with", "from", "that", "to"}
)

type Tokens = tuple[str, ...]


class MarkovModel(ABC):
    """Generates text that resembles its training text."""

    @abstractmethod
    def generate_text(self, rng: random.Random) -> str:
        """Return new text, or a training sample if no acceptable new text is found."""


class SeededChain(markovify.Chain):  # type: ignore[misc]
    """An order-2 chain that samples with its caller's generator, not the global one."""

    def __init__(self, sequences: Sequence[Tokens], min_length: int, max_length: int) -> None:
        super().__init__([list(sequence) for sequence in sequences], state_size=2)
        self._transitions: dict[Tokens, tuple[list[str], list[int]]] = {}
        self._training_sequences = set(sequences)
        self._min_length, self._max_length = min_length, max_length

    def iter_candidates(self, rng: random.Random) -> Iterator[Tokens]:
        """Sample MAX_ATTEMPTS sequences, and yield those that are new, loop-free and of an allowed length."""
        for _ in range(MAX_ATTEMPTS):
            tokens = self._sample_sequence(rng)
            if (
                self._min_length <= len(tokens) <= self._max_length
                and tokens not in self._training_sequences
                and not _has_repeated_bigram(tokens)
            ):
                yield tokens

    def _sample_sequence(self, rng: random.Random) -> Tokens:
        """Return a sequence that is truncated to one token more than the maximum length."""
        tokens, transitions = [], self._transitions
        state = (BEGIN, BEGIN)
        for _ in range(self._max_length + 1):
            next_tokens, cumulative_weights = transitions.get(state) or self._compile_transition(state)
            token = next_tokens[bisect(cumulative_weights, rng.random() * cumulative_weights[-1])]
            if token == END:
                break
            tokens.append(token)
            state = (state[1], token)
        return tuple(tokens)

    def _compile_transition(self, state: Tokens) -> tuple[list[str], list[int]]:
        counts = self.model[state]
        self._transitions[state] = list(counts), list(accumulate(counts.values()))
        return self._transitions[state]


class WordModel(MarkovModel):
    """Generates lines word by word. A line takes the terminal punctuation of the source that it opens like."""

    def __init__(
        self, lines: Sequence[str], min_words: int, max_words: int, *, is_single_splice: bool
    ) -> None:
        self._terminators: dict[Tokens, str] = {}
        for line in lines:
            body = line.rstrip(TERMINAL_PUNCTUATION) or line
            self._terminators[tuple(body.split())] = line.removeprefix(body)
        self._sources = sorted(self._terminators)
        self._chain = SeededChain(list(self._terminators), min_words, max_words)
        self._max_words = max_words
        splice_sources = self._sources if is_single_splice else []
        splices = [
            (words, index)
            for words in splice_sources
            for index in range(2, min(len(words), 80) + 1)
            if _is_safe_splice(words, index)
        ]
        self._prefixes = {words[:index] for words, index in splices}
        self._suffixes = {words[index - 2 :] for words, index in splices}

    def generate_text(self, rng: random.Random) -> str:
        candidates = filter(self._has_allowed_splices, self._chain.iter_candidates(rng))
        words = next(candidates, None) or rng.choice(self._sources)
        return sanitize_text(" ".join(words[: self._max_words])) + self._get_terminator(words)

    def _has_allowed_splices(self, words: Tokens) -> bool:
        """With `is_single_splice`, require one source's prefix followed by another's suffix."""
        return not self._prefixes or any(
            words[:index] in self._prefixes and words[index - 2 :] in self._suffixes
            for index in range(2, len(words) + 1)
        )

    def _get_terminator(self, words: Tokens) -> str:
        """Return the terminal punctuation of the source that shares the longest prefix with `words`."""
        index = bisect(self._sources, words)
        neighbours = self._sources[max(0, index - 1) : index + 1]
        return self._terminators[max(neighbours, key=lambda source: _count_shared_prefix(source, words))]


def _is_safe_splice(words: Tokens, index: int) -> bool:
    """Return false after a noun phrase whose verb may follow, since it may be an object in the other source."""
    return (
        words[index - 2] not in _DETERMINERS
        or words[index - 1].endswith(",")
        or index == len(words)
        or words[index] in _CONNECTIVES
    )


def _count_shared_prefix(first_tokens: Tokens, second_tokens: Tokens) -> int:
    mismatch_indices = (
        index
        for index, (first_token, second_token) in enumerate(zip(first_tokens, second_tokens, strict=False))
        if first_token != second_token
    )
    return next(mismatch_indices, min(len(first_tokens), len(second_tokens)))


def _has_repeated_bigram(tokens: Tokens) -> bool:
    return len(set(pairwise(tokens))) < len(tokens) - 1


def build_word_model(
    lines: Sequence[str], min_words: int = 6, max_words: int = 14, *, is_single_splice: bool = False
) -> MarkovModel:
    """With `is_single_splice`, a generated line joins exactly two source lines, which preserves their grammar."""
    return WordModel(lines, min_words, max_words, is_single_splice=is_single_splice)
