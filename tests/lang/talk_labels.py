"""Measures labels against people's annotation of talk, from transcript to exported alignment.

usage: talk_labels.py MISHEARD FOLDER_OF_TALK MEASURE SET [OPTION...]

It prints one line of NAME=PERCENT pairs. The options say how the talk is written: `bare` has no
punctuation or capitals, `turns` joins a speaker's consecutive acts, `anonymous` names no speakers,
and `timed` gives each line a start and an end. `first` and `second` take one half of the set.
"""
import csv
import gzip
import itertools
import os
import re
import subprocess
import sys
import tempfile

misheard, folder, measure, name, *options = sys.argv[1:]


def letters(text):
    return re.sub(r"[\W_]", "", text.lower().replace("ß", "ss"))


def half(items):
    middle = len(items) // 2
    return items[:middle] if "first" in options else items[middle:] if "second" in options else items


def label(lines, lang):
    """Gives the alignment's rows for each (speaker, text)."""
    with tempfile.TemporaryDirectory() as scratch:
        transcript, database = os.path.join(scratch, "talk.csv"), os.path.join(scratch, "talk.db")
        columns = ["recording", "text"] + ["speaker"] * ("anonymous" not in options)
        columns += ["start", "end"] * ("timed" in options)
        with open(transcript, "w", encoding="utf-8", newline="") as out:
            writer = csv.DictWriter(out, columns, extrasaction="ignore")
            writer.writeheader()
            clock = 0
            for speaker, text in lines:
                start, clock = clock, clock + 0.3 * len(text.split())
                writer.writerow(dict(recording="talk", speaker=speaker, text=text,
                                     start=f"{start:.1f}", end=f"{clock:.1f}"))
        subprocess.run([misheard, "index", database, transcript, transcript, "--lang", lang],
                       check=True, stderr=subprocess.DEVNULL)
        table = subprocess.run([misheard, "export", database, "alignment", "--format", "tsv"],
                               check=True, capture_output=True, encoding="utf-8").stdout
    rows = [[] for _ in lines]
    for row in csv.DictReader(table.split("\n"), delimiter="\t", quoting=csv.QUOTE_NONE):
        rows[int(re.search(r"\d+$", row["utterance"])[0]) - 1].append(row)
    return rows


def share_out(parts, rows):
    """Gives each part of a line the phenomena of its words. A line whose letters were changed by
    normalising is left out."""
    if letters("".join(parts)) != letters("".join(row["ref"] for row in rows)):
        return []
    owners = [i for i, part in enumerate(parts) for _ in letters(part)]
    shares, at = [[] for _ in parts], 0
    for row in rows:
        for owner in set(owners[at:at + len(letters(row["ref"]))]):
            shares[owner].append(row["ref_phenomenon"])
        at += len(letters(row["ref"]))
    return shares


def words_of_set():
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
        if "list" in options and any(mark == "reparandum" or "repair" in share
                                     for (_, mark), share in zip(sentence, shares)):
            print(*(word + "*" * (mark == "reparandum") + "/" * bool(TAKEN_BACK & set(share))
                    for (word, mark), share in zip(sentence, shares)))
        yield from ((mark, set(share)) for (_, mark), share in zip(sentence, shares))


def f_score(annotation, phenomena):
    words = [(mark == annotation, bool(phenomena & found)) for mark, found in words_of_set()]
    hits = sum(marked and found for marked, found in words)
    marked, found = (sum(column) for column in zip(*words))
    return dict(f=2 * hits / (marked + found), precision=hits / found, recall=hits / marked)


def mean(values):
    values = list(values)
    return sum(values) / len(values)


def responses():
    with gzip.open(f"{folder}/{name}.tsv.gz", "rt", encoding="utf-8") as file:
        acts = half([line.rstrip("\n").split("\t") for line in file][1:])
    if "bare" in options:
        acts = [(speaker, re.sub(r"[.,?!]", "", text), act) for speaker, text, act in acts]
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


TAKEN_BACK = {"repetition", "repair", "fragment"}
MEASURES = {
    "taken-back": lambda: f_score("reparandum", TAKEN_BACK),
    "filled-pauses": lambda: f_score("filler", {"hesitation"}),
    "responses": responses,
}
print(*(f"{key}={100 * value:.1f}" for key, value in MEASURES[measure]().items()))
