"""Times libgrn beside its peers, on the same data in one run, and checks that it does as well."""

import argparse
import tempfile
from pathlib import Path

import networks
import numpy as np
import pandas as pd
import peers
from library import Library, flags

MAX_PARENTS = 3

# Genes, samples, lags, the peer, and the floor and goal of the ratio.
CLIMBS = [
    (100, 210, (1, 2, 3), "pyAgrum", 100, 500),
    (100, 1000, (0,), "pyAgrum", 50, 200),
    (730, 24, (1,), "praznik", 50, 200),
    (1000, 200, (1,), "praznik", 100, 400),
]


def counting(lags, *settings):
    limits = [f"min-lag={min(lags)}", f"max-lag={max(lags)}", f"max-parents={MAX_PARENTS}"]
    return [*(settings or ["method=ccit", "score=bic"]), "discretize=none", *limits]


def show(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


class Bench:
    def __init__(self, arguments, folder):
        self.arguments = arguments
        self.library = Library(arguments.build, folder)
        self.table, self.theirs, self.regulators = (folder / name for name in ("a", "b", "c"))

    def make_data(self, genes, samples, lags):
        levels = networks.simulate(genes, samples, lags, self.arguments.seed)
        networks.write_table(self.table, levels)
        return levels

    def make_kinetic_data(self, genes, series, points):
        sizes = [f"gene-count={genes}", f"series-count={series}", f"time-points={points}"]
        self.library.grn("simulate", *flags(sizes), "-o", self.table, "--truth", self.theirs)

    def run_peer(self, peer, levels, lags):
        if peer == "praznik":
            seconds, arcs = peers.praznik_select(self.arguments.rscript, self.table, MAX_PARENTS)
        else:
            seconds, arcs = peers.pyagrum_climb(levels, lags, MAX_PARENTS)
        networks.write_network(self.theirs, arcs)
        return f"{peer} {seconds:.3g} s", seconds

    def lead(self, settings):
        """Our peak memory, and how far our network's score is above the peer's."""
        _, memory = self.library.measure_process("infer", self.table, *flags(settings))
        ours, theirs = (
            self.library.score(self.table, network, settings)
            for network in (self.library.result, self.theirs)
        )
        return memory, f"score {ours - theirs:+.0f}"

    @staticmethod
    def compare(work, peer, ours, aims, outcome):
        """`peer` is a label and its seconds, or None; `ours` maps kernels to seconds."""
        times = "; ".join(
            f"{kernel} {1000 * seconds:.3g} ms" + (f", {peer[1] / seconds:.0f}x" if peer else "")
            for kernel, seconds in ours.items()
        )
        show(work, peer[0] if peer else "", times, aims, f"{outcome[0]:.0f}", outcome[1])

    def climbs(self):
        for genes, samples, lags, name, floor, goal in CLIMBS:
            peer = self.run_peer(name, self.make_data(genes, samples, lags), lags)
            ours = self.library.time_each_kernel("infer", self.table, counting(lags))
            work = f"BIC hill climbing, {genes} x {samples}, lags {min(lags)}..{max(lags)}"
            self.compare(work, peer, ours, f"{floor}x, {goal}x", self.lead(counting(lags)))

    def process(self):
        peer = self.run_peer("pyAgrum", self.make_data(300, 100, (1,)), (1,))
        words = ["infer", self.table, "--threads=1", *flags(counting((1,)))]
        ours = {self.library.kernels[0]: self.library.time_short_process(*words)}
        work = "the same, 300 x 100, lag 1, whole process"
        self.compare(work, peer, ours, "300x, 1000x", self.lead(counting((1,))))

    def matrix(self):
        seconds, theirs = peers.numpy_information(self.make_data(2000, 200, (1,)))
        settings = ["measure=mi", "discretize=none"]
        ours = self.library.time_each_kernel("matrix", self.table, settings)
        _, memory = self.library.measure_process("matrix", self.table, *flags(settings))
        gap = np.nanmax(abs(pd.read_table(self.library.result, index_col=0).to_numpy() - theirs))
        peer = f"NumPy {seconds:.3g} s", seconds
        self.compare("MI matrix, 2000 x 200", peer, ours, "10x, 40x", (memory, f"within {gap:.0e}"))

    def exact(self):
        self.make_data(100, 200, (1,))
        settings = counting((1,), "method=mit-exact")
        climb = flags([*settings, "search=hill-climb"])
        self.library.grn("infer", self.table, *climb, "-o", self.theirs)
        memory, lead = self.lead(settings)
        ours = self.library.time_each_kernel("infer", self.table, settings)
        work = "exact MIT, 100 x 200, lag 1"
        self.compare(work, None, ours, "330 ms, 110 ms", (memory, f"{lead} on hill climbing"))

    def default(self):
        data = self.arguments.data / "dream4" / "size100_1_timeseries.tsv"
        seconds = peers.random_forests(pd.read_table(data).to_numpy()[:, 1:], 21, targets=2)
        ours = self.library.time_each_kernel("infer", data, [])
        _, memory = self.library.measure_process("infer", data)
        peer = f"random forests {seconds:.3g} s", seconds
        self.compare("default method, DREAM4 size 100", peer, ours, "500 ms, 500x", (memory, ""))

    def whole(self, work, floor, *words):
        seconds, memory = self.library.measure_process("infer", *words)
        show(work, "", f"{seconds:.3g} s on all cores", floor, f"{memory:.0f}", "")

    def scale(self):
        spellman = self.arguments.data / "yeast-cycle" / "spellman.txt"
        self.whole("ccit, Spellman alpha", "5 s", spellman, "--method=ccit", "--series=alpha")
        self.make_kinetic_data(1000, 1, 75)
        self.whole("tl-pmdl, 1000 x 75", "5 s", self.table, "--method=tl-pmdl")
        self.whole("default method, all of Spellman", "120 s", spellman)
        self.make_kinetic_data(20000, 10, 20)
        self.regulators.write_text("".join(f"G{gene}\n" for gene in range(1, 19500, 13)))
        work = "default method, 20,000 x 200, 1,500 regulators"
        self.whole(work, "240 s", self.table, "--regulators", self.regulators)

    def threads(self):
        for method, genes in (("auto", 300), ("ccit", 2000), ("tl-pmdl", 2000)):
            self.make_kinetic_data(genes, 10, 20)
            one, two = (
                self.library.time_call("infer", self.table, [f"method={method}", f"threads={n}"])[1]
                for n in (1, 2)
            )
            show(f"two threads, {method}, {genes} x 200", "", f"{one / two:.2f}x", "1.8x", "", "")

    def reading(self):
        values = np.random.default_rng(self.arguments.seed).lognormal(size=(200, 20000))
        networks.write_table(self.table, values.round(6))
        speed = self.table.stat().st_size / self.library.time_call("read", self.table, [])[0]
        show("reading 20,000 x 200", "", f"{speed / 1e6:.0f} MB/s", "100 MB/s", "", "")


def main():
    sections = ["climbs", "process", "matrix", "exact", "default", "threads", "reading", "scale"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="folder of the public data sets")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--rscript", default="Rscript", help="an Rscript that has praznik")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    arguments = parser.parse_args()
    show("work (genes x samples)", "peer", "libgrn", "floor, goal", "MiB", "result")
    show(*["---"] * 6)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments, Path(folder))
        for section in arguments.only:
            if arguments.data or section not in ("default", "scale"):
                getattr(bench, section)()


if __name__ == "__main__":
    main()
