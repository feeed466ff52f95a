"""Measures pieces from the table `alignment`, as tsv on standard input.

measure_pieces.py gle              prints GLE with each pair as a piece, and with our pieces
measure_pieces.py lost REF HYP     prints how often a wrong reference word is rightly called lost or
                                   misheard, likewise; the truth is in the two CTM files' times
"""

import csv
import sys
from collections.abc import Iterator
from itertools import groupby

Row = dict[str, str]
Span = tuple[float, float]


def distance(a: str, b: str) -> int:
    """The letters to insert or delete, by a bit-parallel longest common subsequence."""
    places: dict[str, int] = {}
    for index, letter in enumerate(a):
        places[letter] = places.get(letter, 0) | 1 << index
    mask = unused = (1 << len(a)) - 1
    for letter in b:
        matches = unused & places.get(letter, 0)
        unused = ((unused + matches) | (unused - matches)) & mask
    return len(b) - len(a) + 2 * unused.bit_count()


def letters(rows: list[Row], side: str) -> str:
    return "".join(letter for row in rows for letter in row[side] if letter.isalnum())


def pieces(rows: list[Row], joined: bool) -> list[list[Row]]:
    if not joined:
        return [[row] for row in rows]
    return [list(piece) for _, piece in groupby(rows, lambda row: row["piece"])]


def utterances() -> Iterator[list[Row]]:
    rows = csv.DictReader(sys.stdin, delimiter="\t")
    for _, group in groupby(rows, lambda row: (row["system"], row["recording"], row["utterance"])):
        yield list(group)


def measure_gle() -> list[float]:
    whole = 0
    parts = [0, 0]
    for rows in utterances():
        whole += distance(letters(rows, "ref"), letters(rows, "hyp"))
        errors = [row for row in rows if row["op"] != "C"]
        for joined in False, True:
            for piece in pieces(errors, joined):
                ref, hyp = letters(piece, "ref"), letters(piece, "hyp")
                parts[joined] += distance(ref, hyp) + (abs(len(ref) - len(hyp)) if ref and hyp else 0)
    return [whole / part for part in parts]


def read_spans(path: str) -> Iterator[Span]:
    with open(path, encoding="utf-8") as lines:
        for fields in map(str.split, lines):
            yield float(fields[2]), float(fields[2]) + float(fields[3])


def measure_lost(ref_path: str, hyp_path: str) -> list[float]:
    ref_spans, hyp_spans = read_spans(ref_path), read_spans(hyp_path)
    right = [0, 0]
    count = 0
    for rows in utterances():
        for is_correct, group in groupby(rows, lambda row: row["op"] == "C"):
            run = list(group)
            said = [next(ref_spans) for row in run if row["op"] != "I"]
            heard = [next(hyp_spans) for row in run if row["op"] != "D"]
            if is_correct:
                continue
            truth = [
                2 * sum(max(0, min(end, b) - max(start, a)) for a, b in heard) >= end - start
                for start, end in said
            ]
            count += len(truth)
            for joined in False, True:
                ours = [
                    any(row["op"] != "D" for row in piece)
                    for piece in pieces(run, joined)
                    for row in piece
                    if row["op"] != "I"
                ]
                right[joined] += sum(a == b for a, b in zip(ours, truth, strict=True))
    return [each / count for each in right]


shares = measure_gle() if sys.argv[1] == "gle" else measure_lost(*sys.argv[2:4])
print(*(f"{100 * share:.1f}" for share in shares))
