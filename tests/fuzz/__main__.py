"""Fuzzes one reader with atheris, and keeps an input for each kind of fault."""

import argparse
import resource
import secrets
import signal
import sys
import tempfile
import traceback
from pathlib import Path

import atheris

LONGEST_TRIAL = 10
"""Seconds of processor time. Anything longer counts as a hang."""
SEEDS = 60
"""Random inputs to start from. A trial is too slow to grow them from nothing."""
MOST_MEMORY = 4 << 30

with atheris.instrument_imports(include=["formats", "engine.script"]):
    from tests.fuzz.targets import TARGETS


def hang(*_):
    raise TimeoutError("it hangs")


def main():
    parser = argparse.ArgumentParser("python -m tests.fuzz", description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("findings", type=Path, help="a folder for the corpus and the faults")
    parser.add_argument("--seconds", type=int, default=300, help="0 only tries the faults again")
    options = parser.parse_args()
    corpus, faults = (options.findings / options.target / it for it in ("corpus", "faults"))
    for folder in (corpus, faults):
        folder.mkdir(parents=True, exist_ok=True)
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    signal.signal(signal.SIGVTALRM, hang)
    target, seen = TARGETS[options.target](tempfile.mkdtemp(dir=options.findings)), set()

    def trial(data):
        signal.setitimer(signal.ITIMER_VIRTUAL, LONGEST_TRIAL)
        try:
            target(data)
        except Exception as error:
            ours = [
                it for it in traceback.extract_tb(error.__traceback__) if "-packages" not in it[0]
            ]
            name = f"{type(error).__name__}-{Path(ours[-1].filename).stem}-{ours[-1].name}"
            if name not in seen:
                seen.add(name)
                (faults / name).write_bytes(data)
                print(
                    f"FAULT {name}: {error}",
                    *traceback.format_list(ours[-3:]),
                    sep="\n",
                    flush=True,
                )
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    for file in list(faults.iterdir()):
        data = file.read_bytes()
        file.unlink()
        trial(data)
    if options.seconds:
        for _ in range(SEEDS):
            (corpus / secrets.token_hex(8)).write_bytes(secrets.token_bytes(secrets.randbelow(200)))
        flags = [f"-max_total_time={options.seconds}", "-max_len=200", "-len_control=0"]
        atheris.Setup(
            [
                sys.argv[0],
                str(corpus),
                *flags,
                "-rss_limit_mb=0",
                f"-artifact_prefix={corpus.parent}/",
            ],
            trial,
        )
        atheris.Fuzz()


main()
