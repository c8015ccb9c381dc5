"""Times libgrn beside its peers, on the same data in one run, and checks that it does as well."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import networks
import peers

MAX_PARENTS = 3
PATHS = ("avx512", "avx2", "neon", "scalar")

# Genes, samples, lags, the peer, and the floor and goal of the ratio.
CLIMBS = [
    (100, 210, (1, 2, 3), "pyAgrum", 100, 500),
    (100, 1000, (0,), "pyAgrum", 50, 200),
    (730, 24, (1,), "praznik", 50, 200),
    (1000, 200, (1,), "praznik", 100, 400),
]


def output(*command, **keywords):
    words = [str(word) for word in command]
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True, **keywords).stdout


def flags(settings):
    return [f"--{setting}" for setting in settings]


def bic_settings(lags):
    limits = [f"min-lag={min(lags)}", f"max-lag={max(lags)}", f"max-parents={MAX_PARENTS}"]
    return ["method=ccit", "score=bic", "discretize=none", *limits]


class Bench:
    def __init__(self, arguments, folder):
        self.arguments = arguments
        self.grn = arguments.build / "cli" / "grn"
        self.table, self.ours, self.theirs = (folder / name for name in ("d.tsv", "a.tsv", "b.tsv"))
        self.paths = [
            path for path in PATHS if path in output(*self.on(path), self.grn, "--version")
        ]

    @staticmethod
    def on(path):
        return ["env", f"GRN_SIMD={path}"]

    def time_call(self, path, settings, data=None):
        """CPU and wall seconds."""
        timer = self.arguments.build / "tests" / "bench" / "time_call"
        line = output(*self.on(path), timer, data or self.table, self.ours, *settings)
        return [float(word) for word in line.split()]

    def time_process(self, *words):
        """Wall seconds, and peak memory in MiB."""
        start = time.perf_counter()
        child = os.posix_spawn(
            self.grn, ["grn", *map(str, words), "-q", "-o", self.ours], os.environ
        )
        _, status, _ = os.wait4(child, 0)
        if status != 0:
            raise SystemExit(f"grn {words} failed")
        return time.perf_counter() - start

    def peak_memory(self, *words):
        """Wall seconds and MiB. GNU time is small, so its child inherits little of either."""
        report = self.theirs.with_name("time.txt")
        output("time", "-f", "%e %M", "-o", report, self.grn, *words, "-q", "-o", self.ours)
        seconds, kibibytes = report.read_text().split()
        return float(seconds), int(kibibytes) / 1024

    def score(self, network, settings):
        rows = output(self.grn, "score", self.table, "--network", network, "-q", *flags(settings))
        return float(rows.split()[-1])

    def make_data(self, genes, samples, lags):
        levels = networks.simulate(genes, samples, lags, self.arguments.seed)
        networks.write_table(self.table, levels)
        return levels

    def run_peer(self, peer, levels, lags):
        if peer == "praznik":
            seconds, arcs = peers.praznik_select(self.arguments.rscript, self.table, MAX_PARENTS)
        else:
            seconds, arcs = peers.pyagrum_climb(levels, lags, MAX_PARENTS)
        networks.write_network(self.theirs, arcs)
        return seconds

    def lead(self, settings):
        """How far our network's score is above the peer's."""
        return f"{self.score(self.ours, settings) - self.score(self.theirs, settings):+.1f} nats"

    def compare(self, work, peer, theirs, ours, floor, goal, result):
        """`ours` maps a kernel to its seconds."""
        for path, seconds in ours.items():
            cells = [work, f"{peer} {theirs:.3g} s", path, f"{1000 * seconds:.3g} ms"]
            print(*cells, f"{theirs / seconds:.0f}x", floor, goal, result, sep="\t", flush=True)

    def climbs(self):
        for genes, samples, lags, peer, floor, goal in CLIMBS:
            theirs = self.run_peer(peer, self.make_data(genes, samples, lags), lags)
            settings = bic_settings(lags)
            ours = {path: self.time_call(path, settings)[0] for path in self.paths}
            work = f"BIC hill climbing, {genes} x {samples}, lags {min(lags)}..{max(lags)}"
            self.compare(work, peer, theirs, ours, floor, goal, self.lead(settings))

    def process(self):
        theirs = self.run_peer("pyAgrum", self.make_data(300, 100, (1,)), (1,))
        settings = bic_settings((1,))
        words = ["infer", self.table, "--threads=1", *flags(settings)]
        ours = {self.paths[0]: statistics.median(self.time_process(*words) for _ in range(30))}
        work = "the same, 300 x 100, lag 1, whole process"
        self.compare(work, "pyAgrum", theirs, ours, 300, 1000, self.lead(settings))


def main():
    sections = ["climbs", "process"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="folder of the public data sets")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--rscript", default="Rscript", help="an Rscript that has praznik")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    arguments = parser.parse_args()
    print("work\tpeer\tkernel\tlibgrn\tratio\tfloor\tgoal\tresult against the peer's")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments, Path(folder))
        for section in arguments.only:
            getattr(bench, section)()


if __name__ == "__main__":
    main()
