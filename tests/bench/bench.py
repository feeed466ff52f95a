"""Times misheard beside its peers: whole processes, run in turn, medians, with peak memory."""

import argparse
import json
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import browser
import inputs

HARD_SHAPES = [
    "130k-word-recording",
    "500k-word-recording",
    "unrelated-100k-words",
    "word-looped-100k-times",
    "million-utterances",
    "10k-files",
]

Command = list[str | Path]


@dataclass
class Figure:
    seconds: float
    megabytes: float


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.misheard: Path = options.misheard.resolve()
        self.corpus: Path = options.corpora / "data" / "earnings21-utterances"
        self.cache: Path = options.cache.resolve()
        self.python: Path = options.python
        self.runs: int = options.runs
        self.scratch = self.cache / "scratch.db"
        self.cache.mkdir(parents=True, exist_ok=True)

    def shape(self, name: str) -> list[Path]:
        return inputs.provide(self.corpus, self.cache, name)

    def peer(self, name: str, shape: str) -> Command:
        return [self.python, Path(__file__).with_name("peer.py"), name, *self.shape(shape)]

    def score(self, shape: str, *options: str) -> Command:
        return [self.misheard, "score", *self.shape(shape), *options]

    def index(self, shape: str) -> Command:
        return [self.misheard, "index", self.scratch, *self.shape(shape)]

    def database(self, shape: str) -> Path:
        path = self.cache / f"{shape}.db"
        if not path.exists() or path.stat().st_mtime < self.misheard.stat().st_mtime:
            self.run_once(self.index(shape))
            self.scratch.replace(path)
        return path

    def run_once(self, command: Command) -> Figure:
        """GNU time measures the memory, since a child of ours would start with our own."""
        self.scratch.unlink(missing_ok=True)
        memory = self.cache / "memory"
        start = time.perf_counter()
        subprocess.run(
            ["time", "-f", "%M", "-o", memory, *command],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=True,
        )
        return Figure(time.perf_counter() - start, int(memory.read_text()) / 1024)

    def compare(self, title: str, commands: dict[str, Command], runs: int = 0) -> None:
        """Prints each command's figures, and its speed relative to jiwer's if that is among them."""
        rounds = [
            {name: self.run_once(command) for name, command in commands.items()}
            for _ in range(runs or self.runs)
        ]
        medians = {name: statistics.median(run[name].seconds for run in rounds) for name in commands}
        print(f"\n{title}")
        for name, seconds in medians.items():
            peak = max(run[name].megabytes for run in rounds)
            ratio = f"{medians['jiwer'] / seconds:7.1f} x jiwer" if "jiwer" in medians else ""
            print(f"  {name:34}{seconds:9.3f} s{peak:8.0f} MB{ratio}", flush=True)

    def check_agreement(self, shape: str) -> None:
        command = self.score(shape, "--normalize", "none", "--format", "json")
        (row,) = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
        errors = int(subprocess.check_output(self.peer("jiwer", shape)))
        if errors != row["sub"] + row["del"] + row["ins"]:
            raise SystemExit(f"{shape}: jiwer counts {errors} errors, misheard {row}")
        print(f"\n{shape}: {row['ref_words']} reference words, WER {row['wer']:.3f} as in jiwer")

    def report_size(self, shape: str) -> None:
        files = [file for path in self.shape(shape) for file in [path, *path.glob("*")]]
        text = sum(file.stat().st_size for file in files if file.is_file())
        print(f"  database: {self.database(shape).stat().st_size / text:.2f} x the input text")

    def scoring(self) -> None:
        for shape in "sentences", "recordings":
            self.check_agreement(shape)
            commands = {
                "jiwer": self.peer("jiwer", shape),
                "RapidFuzz": self.peer("rapidfuzz", shape),
                "score --normalize none": self.score(shape, "--normalize", "none"),
                "score": self.score(shape),
                "index": self.index(shape),
            }
            self.compare(shape, commands)
            self.report_size(shape)
        one_line = {"jiwer": self.peer("jiwer", "one-line"), "score": self.score("one-line")}
        self.compare("one line", one_line, runs=21)

    def sclite(self) -> None:
        """On fewer words, as sclite needs 5.7 GB for the standard load."""
        paths = [self.cache / "ref.trn", self.cache / "hyp.trn"]
        for source, path in zip(self.shape("750k-words"), paths):
            path.write_text(re.sub(r"(?m)^(\S+) (.*)$", r"\2 (\1)", source.read_text()))
        ref, hyp = paths
        commands: dict[str, Command] = {
            "jiwer": self.peer("jiwer", "750k-words"),
            "sclite": ["sctk", "sclite", "-r", ref, "-h", hyp, "-i", "rm", "-o", "sum", "stdout"],
            "score --costs nist": [self.misheard, "score", ref, hyp, "--normalize=case", "--costs=nist"],
        }
        self.compare("750,000 words as trn", commands, runs=1)

    def tables(self) -> None:
        export: Command = [self.misheard, "export"]
        ngrams: Command = [*export, self.database("750k-words"), "ngrams", "--limit", "100"]
        self.compare(
            "n-grams of 750,000 words, beside jiwer on the sentences",
            {"jiwer": self.peer("jiwer", "sentences"), "export ngrams --limit 100": ngrams},
        )
        database = self.database("sentences")
        listing = subprocess.check_output([*export, "--help"], text=True).partition("Tables:")[2]
        names = re.findall(r"(?m)^  (\w+) ", listing)
        self.compare("export, sentences", {name: [*export, database, name] for name in names})
        views = ["summary", "utterances", "errors", "alignment"]
        self.compare(
            "SQL views, sentences",
            {view: ["sqlite3", database, f"SELECT * FROM {view}"] for view in views},
            runs=1,
        )
        earnings = self.cache / "earnings21.db"
        systems = sorted(path for path in self.corpus.glob("*.txt") if path.stem != "ref")
        self.run_once([self.misheard, "index", self.scratch, self.corpus / "ref.txt", *systems])
        self.scratch.replace(earnings)
        self.compare("export, earnings21 with 7 systems", {name: [*export, earnings, name] for name in names})

    def browsing(self) -> None:
        browser.report(self.misheard, self.database("sentences"))

    def large(self) -> None:
        for shape in "sentences-x10", "recordings-x10":
            commands = {
                "score --normalize none": self.score(shape, "--normalize", "none"),
                "index": self.index(shape),
            }
            self.compare(shape, commands, runs=1)
        browser.report(self.misheard, self.database("sentences-x10"))

    def hard(self) -> None:
        self.compare("hard shapes, index", {shape: self.index(shape) for shape in HARD_SHAPES}, runs=1)
        systems = [f"system{number}={self.corpus / 'google.txt'}" for number in range(50)]
        many: Command = [self.misheard, "index", self.scratch, self.corpus / "ref.txt", *systems]
        merge: Command = [self.misheard, "merge", self.scratch, self.database("sentences")]
        self.compare("other", {"index, 50 systems": many, "merge, sentences": merge}, runs=1)


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part
    for part in (Bench.scoring, Bench.sclite, Bench.tables, Bench.browsing, Bench.large, Bench.hard)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misheard", type=Path, required=True)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--cache", type=Path, required=True, help="folder for generated inputs")
    parser.add_argument("--python", type=Path, required=True, help="one with jiwer and RapidFuzz")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    options = parser.parse_args()
    bench = Bench(options)
    for part in options.parts:
        PARTS[part](bench)


main()
