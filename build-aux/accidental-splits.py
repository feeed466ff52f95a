#!/usr/bin/env python3
"""accidental-splits.py WORDNET: finds the English words that fall into two others by accident.

A compound is defined in terms of its parts: a toothbrush is a brush. Where no definition, synonym
or broader term of a word mentions either part, the split is an accident, as with mole-sting, unless
both parts make several other compounds, as those of air-port do. A name is no compound. Each
accident is printed as a line of text/dictionary.txt, which src/text/word_classes.h describes.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

SHORTEST_PART = 3
FEWEST_OTHER_COMPOUNDS = 3
# These say nothing about the meaning of a word that starts with them, so the rest must.
SHORT_PREFIXES = {"e", "bi", "co", "de", "re", "dis", "mis", "pre", "sub", "tri", "mid"}
# These start no word by accident.
SURE_PREFIXES = set(
    "anti bio cardio cyber electro gastro geo hydro hyper hypo infra intra macro mega micro mono "
    "multi nano neuro non omni poly pseudo psycho semi tele ultra un".split()
)


def inflections(lemma: str, part_of_speech: str) -> Iterator[str]:
    """The regular forms, and some that the language does not have."""
    yield lemma
    stem = re.sub(r"(?<=[^aeiou])y$", "i", lemma)
    if part_of_speech in ("noun", "verb"):
        yield stem + ("es" if re.search(r"([sxz]|[cs]h)$", lemma) or stem != lemma else "s")
    if part_of_speech == "verb":
        yield stem.removesuffix("e") + "ed"
        yield lemma.removesuffix("e") + "ing"
        if re.search(r"[^aeiou][aeiou][bdglmnprt]$", lemma):
            yield from (lemma + lemma[-1] + ending for ending in ("ed", "ing"))


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.lemmas_of: defaultdict[str, set[str]] = defaultdict(set)
        self.described_by: defaultdict[str, set[str]] = defaultdict(set)
        self.open_compounds: set[str] = set()
        self.common_words: set[str] = set()
        for part_of_speech in ("noun", "verb", "adj", "adv"):
            self.read_synsets(folder / f"data.{part_of_speech}", part_of_speech)
            for line in (folder / f"{part_of_speech}.exc").read_text().splitlines():
                form, *lemmas = line.split()
                self.lemmas_of[form].update(lemmas)

    def read_synsets(self, path: Path, part_of_speech: str) -> None:
        lines = [line for line in path.read_text().splitlines() if line[0] != " "]
        names = {}
        for line in lines:
            fields = line.split()
            listed = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            written = [name.partition("(")[0] for name in listed]
            self.common_words.update(name for name in written if name.islower())
            names[fields[0]] = [name.lower() for name in written]
        for line in lines:
            head, _, gloss = line.lower().partition("|")
            own = names[head.split()[0]]
            broader = [name for at in re.findall(r"@ (\d{8})", head) for name in names[at]]
            words = set(re.findall("[a-z]+", " ".join([gloss.partition('"')[0], *own, *broader])))
            for name in own:
                if not name.isalpha():
                    self.open_compounds.add(name.replace("_", "-"))
                    continue
                clippings = {other for other in own if name.startswith(other)}
                self.described_by[name] |= words - clippings
                for form in inflections(name, part_of_speech):
                    self.lemmas_of[form].add(name)

    def forms(self, word: str) -> set[str]:
        return {word} | self.lemmas_of.get(word, set())

    def is_name(self, word: str) -> bool:
        return not self.forms(word) & self.common_words

    def explains(self, first: str, second: str) -> bool:
        """Whether WordNet writes the parts apart, or describes their word with one of them."""
        if any(f"{first}-{last}" in self.open_compounds for last in self.forms(second)):
            return True
        parts = self.forms(second) | (set() if first in SHORT_PREFIXES else self.forms(first))
        return not self.is_name(first + second) and any(
            parts & self.forms(word)
            for lemma in self.lemmas_of[first + second]
            for word in self.described_by.get(lemma, ())
        )


def main() -> None:
    wordnet = WordNet(Path(sys.argv[1]))
    words = {word for word in wordnet.lemmas_of if word.isalpha() and len(word) >= SHORTEST_PART}
    firsts = (words | SHORT_PREFIXES) - SURE_PREFIXES
    splits = {
        (word[:cut], word[cut:])
        for word in words
        for cut in range(1, len(word))
        if word[:cut] in firsts and word[cut:] in words
    }
    explained = {split for split in splits if wordnet.explains(*split)}
    # Inflected forms would count each compound several times.
    lemmas = [split for split in explained if "".join(split) in wordnet.common_words]
    begun = Counter(first for first, _ in lemmas if first not in SHORT_PREFIXES)
    ended = Counter(second for _, second in lemmas)
    for first, second in splits - explained:
        others = min(begun[first], max(ended[form] for form in wordnet.forms(second)))
        if others < FEWEST_OTHER_COMPOUNDS or wordnet.is_name(first + second):
            print(f"{first}-{second}\tx")


if __name__ == "__main__":
    main()
