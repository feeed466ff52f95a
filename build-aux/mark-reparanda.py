#!/usr/bin/env python3
"""Marks the words that an editor took out of verbatim transcripts, for `train self-repairs`.

usage: mark-reparanda.py VERBATIM_FOLDER EDITED_FOLDER >marked.tsv

Both folders hold the same recordings as NLP files. Editors remove false starts and repetitions, so
their cuts stand in for an annotator's reparanda. They also leave some in, and hear other words. A
sentence is therefore kept only if the two transcripts differ in nothing but short cuts before
its end.
"""
import difflib
import sys
from pathlib import Path

LONGEST_CUT = 8
# Editors also cut these for style.
PADDING = set("""and so but then now just really actually that kind sort of like well right yeah uh um
                 fucking""".split())
HEDGES = [["i", "think"], ["i", "guess"]]


def read(path: Path) -> tuple[list[str], list[int]]:
    """Gives the words of an NLP file, and the index after each sentence's last word."""
    words: list[str] = []
    ends: list[int] = []
    speaker = ""
    for line in path.read_text(encoding="utf-8").splitlines()[1:]:
        word, next_speaker, _, _, punctuation, *_ = line.split("|")
        if next_speaker != speaker:
            ends.append(len(words))
        speaker = next_speaker
        if not word.startswith("<"):
            words.append(word.lower())
        if punctuation in (".", "?", "!"):
            ends.append(len(words))
    return words, sorted({*ends, len(words)})


def compare(verbatim: list[str], edited: list[str]) -> list[str]:
    """Gives each verbatim word "", "reparandum" or "unsure"."""
    marks = [""] * (len(verbatim) + 1)
    matcher = difflib.SequenceMatcher(None, verbatim, edited, autojunk=False)
    for operation, start, end, _, _ in matcher.get_opcodes():
        if operation == "delete" and end - start <= LONGEST_CUT:
            # Of two copies, the first is the one that was taken back.
            while start and not marks[start - 1] and verbatim[start - 1] == verbatim[end - 1]:
                start, end = start - 1, end - 1
            is_repeated = verbatim[end:end + 1] == [verbatim[start]]
            cut = verbatim[start:end]
            if cut not in HEDGES and (is_repeated or not PADDING.issuperset(cut)):
                marks[start:end] = ["reparandum"] * (end - start)
        elif operation != "equal":
            end = max(end, start + 1)
            marks[start:end] = ["unsure"] * (end - start)
    return marks


def main() -> None:
    verbatim_folder, edited_folder = map(Path, sys.argv[1:])
    for path in sorted(verbatim_folder.glob("*.nlp")):
        words, ends = read(path)
        marks = compare(words, read(edited_folder / path.name)[0])
        for start, end in zip(ends, ends[1:]):
            if "unsure" not in marks[start:end] and not marks[end - 1]:
                for word, mark in zip(words[start:end], marks[start:end]):
                    print(word, mark, sep="\t")
                print()


main()
