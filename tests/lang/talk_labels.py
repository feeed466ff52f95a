"""Measures labels against people's annotation of talk, from transcript to exported alignment.

usage: talk_labels.py MISHEARD FOLDER_OF_TALK MEASURE SET [OPTION...]

It prints one line of NAME=PERCENT pairs. The options say how the talk is written: `bare` has no
punctuation, `turns` joins a speaker's consecutive acts, `anonymous` names no speakers,
and `timed` gives each line a start and an end. `first` and `second` take one half of the set.
"""
import csv
import functools
import gzip
import itertools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
Words = list[tuple[str, str]]  # each word with its phenomenon
Figures = dict[str, float]
TAKEN_BACK = {"repetition", "repair", "fragment"}

misheard, folder, measure, name, *options = sys.argv[1:]


@functools.cache
def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower().replace("ß", "ss"))


def half(items: list[Item]) -> list[Item]:
    middle = len(items) // 2
    return items[:middle] if "first" in options else items[middle:] if "second" in options else items


def label(lines: list[tuple[str, str]], lang: str) -> list[Words]:
    """Gives the labelled words of each (speaker, text)."""
    with tempfile.TemporaryDirectory() as scratch:
        transcript, database = os.path.join(scratch, "talk.csv"), os.path.join(scratch, "talk.db")
        columns = ["recording", "text"] + ["speaker"] * ("anonymous" not in options)
        columns += ["start", "end"] * ("timed" in options)
        with open(transcript, "w", encoding="utf-8", newline="") as out:
            writer = csv.DictWriter(out, columns, extrasaction="ignore")
            writer.writeheader()
            clock = 0.0
            for speaker, text in lines:
                start, clock = clock, clock + 0.3 * len(text.split())
                writer.writerow(dict(recording="talk", speaker=speaker, text=text,
                                     start=f"{start:.1f}", end=f"{clock:.1f}"))
        subprocess.run([misheard, "index", database, transcript, transcript, "--lang", lang],
                       check=True, stderr=subprocess.DEVNULL)
        table = subprocess.run([misheard, "export", database, "alignment", "--format", "tsv",
                                "--columns", "utterance,ref,ref_phenomenon"],
                               check=True, capture_output=True, encoding="utf-8").stdout
    labelled: list[Words] = [[] for _ in lines]
    for row in table.splitlines()[1:]:
        utterance, word, phenomenon = row.split("\t")
        labelled[int(re.split(r"\D", utterance)[-1]) - 1].append((word, phenomenon))
    return labelled


def share_out(parts: list[str], words: Words) -> list[list[str]]:
    """Gives each part of a line the phenomena of its words. A line whose letters were changed by
    normalising is left out."""
    if letters("".join(parts)) != letters("".join(word for word, _ in words)):
        return []
    owners = [i for i, part in enumerate(parts) for _ in letters(part)]
    shares: list[list[str]] = [[] for _ in parts]
    end = 0
    for word, phenomenon in words:
        start, end = end, end + len(letters(word))
        for owner in set(owners[start:end]):
            shares[owner].append(phenomenon)
    return shares


def words_of_set() -> Iterator[tuple[str, set[str]]]:
    """Gives each word's annotation and phenomena."""
    with gzip.open(f"{folder}/{name}.tsv.gz", "rt", encoding="utf-8") as file:
        blocks = file.read().split("\n\n")
    sentences = [[line.split("\t") for line in block.split("\n") if line] for block in blocks]
    sentences = half([sentence for sentence in sentences if sentence])
    lang = name[-2:] if name.startswith("duel") else name[:2]
    options.append("anonymous")
    rows = label([("", " ".join(word for word, _ in sentence)) for sentence in sentences], lang)
    for sentence, own in zip(sentences, rows):
        shares = share_out([word for word, _ in sentence], own)
        yield from ((mark, set(share)) for (_, mark), share in zip(sentence, shares))


def f_score(annotation: str, phenomena: set[str]) -> Figures:
    words = [(mark == annotation, bool(phenomena & found)) for mark, found in words_of_set()]
    hits = sum(marked and found for marked, found in words)
    marked, found = (sum(column) for column in zip(*words))
    return dict(f=2 * hits / (marked + found), precision=hits / found, recall=hits / marked)


def mean(cases: Iterable[bool]) -> float:
    values = list(cases)
    return sum(values) / len(values)


def responses() -> Figures:
    with gzip.open(f"{folder}/{name}.tsv.gz", "rt", encoding="utf-8") as file:
        acts = half([line.rstrip("\n").split("\t") for line in file][1:])
    if "bare" in options:
        acts = [[speaker, re.sub(r"[.,?!]", "", text), act] for speaker, text, act in acts]
    lines = [[act] for act in acts]
    if "turns" in options:
        lines = [list(turn) for _, turn in itertools.groupby(acts, lambda act: act[0])]
    rows = label([(line[0][0], " ".join(act[1] for act in line)) for line in lines], "en")
    found = [(act, text, share) for line, own in zip(lines, rows)
             for (_, text, act), share in zip(line, share_out([act[1] for act in line], own))]
    return dict(
        answers=mean("answer" in share for act, text, share in found
                     if act == "answer" and len(text.split()) == 1),
        continuers=mean("backchannel" in share for act, _, share in found if act == "continuer"),
        backchannels=mean(act in ("continuer", "bk", "aa") for act, _, share in found
                          for phenomenon in share if phenomenon == "backchannel"))


MEASURES: dict[str, Callable[[], Figures]] = {
    "taken-back": lambda: f_score("reparandum", TAKEN_BACK),
    "filled-pauses": lambda: f_score("filler", {"hesitation"}),
    "responses": responses,
}
print(*(f"{key}={100 * value:.1f}" for key, value in MEASURES[measure]().items()))
