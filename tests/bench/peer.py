"""peer.py jiwer|rapidfuzz REF HYP: prints the number of errors, as a user of that library would."""

import sys
from pathlib import Path


def read(path: Path) -> list[str]:
    if path.is_dir():
        return [file.read_text().strip() for file in sorted(path.iterdir())]
    return [line.partition(" ")[2] for line in path.read_text().splitlines()]


def with_jiwer(refs: list[str], hyps: list[str]) -> int:
    import jiwer

    result = jiwer.process_words(refs, hyps)
    return int(result.substitutions + result.deletions + result.insertions)


def with_rapidfuzz(refs: list[str], hyps: list[str]) -> int:
    from rapidfuzz.distance import Levenshtein

    return sum(len(Levenshtein.editops(ref.split(), hyp.split())) for ref, hyp in zip(refs, hyps))


scorer = {"jiwer": with_jiwer, "rapidfuzz": with_rapidfuzz}[sys.argv[1]]
print(scorer(read(Path(sys.argv[2])), read(Path(sys.argv[3]))))
