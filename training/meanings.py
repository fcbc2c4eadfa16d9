"""Rebuilds the shipped word vectors: python -m training.meanings

A pretrained model embeds each word. Of its 384 directions, those are kept along which the words of one
written field are close together and those of different fields are far apart (Fisher's discriminants).
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy
import regex
from numpy.typing import NDArray

from synth.split.rank import meanings
from synth.split.rank.meanings import DIMENSIONS, RADIUS, WordVectors, words_in
from training.cells import fields_of
from training.written import for_training

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
"""Only its vocabulary is used, which has more whole English words."""
COMMONEST = {r"▁([\p{Latin}\p{Cyrillic}]{4,})": 22_000, r"([\p{Han}\p{Hangul}]{2})": 3000}
"""How many of the model's own tokens to keep, of each kind of script."""
SHRINKAGE = 0.3

Floats = NDArray[numpy.float64]


def embedded() -> tuple[list[str], Floats]:
    from huggingface_hub import hf_hub_download
    from sentence_transformers import SentenceTransformer

    english = Path(hf_hub_download(ENGLISH_MODEL, "vocab.txt")).read_text("utf-8").split("\n")
    words = [word for word in english if word.isalpha() and word.isascii() and len(word) > 1]
    tokens = json.loads(Path(hf_hub_download(MODEL, "tokenizer.json")).read_bytes())["model"]["vocab"]
    tokens.sort(key=lambda token: -token[1])
    for pattern, count in COMMONEST.items():
        matches = filter(None, (regex.fullmatch(pattern, text) for text, _ in tokens))
        words += [match[1].lower() for match in matches][:count]
    words = list(dict.fromkeys(words))
    return words, SentenceTransformer(MODEL, device="cpu").encode(words, batch_size=512).astype(float)


def _kindred(row_of: dict[str, int]) -> Iterator[list[int]]:
    """The first words of each written field, and its last words."""
    for column in for_training():
        for values in fields_of(column.rows).values():
            rows = list(filter(None, map(words_in, values)))
            for ends in dict.fromkeys(tuple(row[end] for row in rows) for end in (0, -1)):
                if len(known := sorted({row_of[word] for word in ends if word in row_of})) > 3:
                    yield known


def table(words: list[str], vectors: Floats) -> WordVectors:
    vectors = vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True)
    groups = [vectors[rows] for rows in _kindred({word: at for at, word in enumerate(words)})]
    within = numpy.cov(numpy.vstack([group - group.mean(axis=0) for group in groups]).T)
    within += SHRINKAGE * numpy.trace(within) / len(within) * numpy.eye(len(within))
    whitening = numpy.linalg.inv(numpy.linalg.cholesky(within)).T
    every = numpy.vstack(groups)
    _, directions = numpy.linalg.eigh(
        numpy.cov((numpy.array([group.mean(axis=0) for group in groups for _ in group]) @ whitening).T)
    )
    short = (vectors - every.mean(axis=0)) @ whitening @ directions[:, ::-1][:, :DIMENSIONS]
    short *= RADIUS / numpy.linalg.norm(short, axis=1, keepdims=True)
    return WordVectors("\n".join(words), (short.round() + RADIUS).astype(numpy.uint8).tobytes())


def main() -> None:
    argparse.ArgumentParser(description="Rebuild the word vectors. Refit the ranker afterwards.").parse_args()
    path = Path(meanings.__file__).with_name(meanings.MEANINGS)
    path.write_bytes(msgspec.msgpack.encode(table(*embedded())))
    print(f"{path}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
