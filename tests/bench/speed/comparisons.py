"""Each kernel beside a peer, on the same data. A ratio counts only for a result as good."""

import networks
import numpy as np
import pandas as pd
import peers
from library import flags
from report import KERNEL_TITLES, duration, rounded, show, start_table

MAX_PARENTS = 3

# Genes, samples, lags and the peer.
CLIMBS = [
    (100, 210, (1, 2, 3), "pyAgrum"),
    (100, 1000, (0,), "pyAgrum"),
    (730, 24, (1,), "praznik"),
    (1000, 200, (1,), "praznik"),
]


def counting(lags, *settings):
    limits = [f"min-lag={min(lags)}", f"max-lag={max(lags)}", f"max-parents={MAX_PARENTS}"]
    return [*(settings or ["method=ccit", "score=bic"]), "discretize=none", *limits]


def require(condition, fault):
    if not condition:
        raise SystemExit(fault)


class Comparisons:
    def __init__(self, library, arguments):
        self.library, self.arguments = library, arguments
        self.table, self.theirs = library.folder / "table.tsv", library.folder / "theirs.tsv"
        kernels = (KERNEL_TITLES[name] for name in library.kernels)
        start_table("work (genes x samples)", "peer", *kernels, "MiB", "result")

    def make_data(self, genes, samples, lags):
        levels = networks.simulate(genes, samples, lags, self.arguments.seed)
        networks.write_table(self.table, levels)
        return levels

    def run_peer(self, peer, levels, lags):
        if peer == "praznik":
            call = peers.praznik_select, self.arguments.rscript, self.table
        else:
            call = peers.pyagrum_climb, levels, lags
        seconds, arcs = peers.fastest(*call, MAX_PARENTS)
        networks.write_network(self.theirs, arcs)
        return peer, seconds

    def run_each_kernel(self, *words):
        """The peak MiB on one thread. Leaves the result, on which all kernels must agree."""
        memory, results = 0, set()
        for kernel in self.library.kernels:
            _, peak = self.library.measure_process(*words, "--threads=1", kernel=kernel)
            memory = max(memory, peak)
            results.add(self.library.result.read_bytes())
        require(len(results) == 1, f"the kernels disagree on {words}")
        return memory

    def lead(self, settings):
        """Our peak memory, and how far our network's score is above the other's."""
        memory = self.run_each_kernel("infer", self.table, *flags(settings))
        ours, theirs = (
            self.library.score(self.table, network, settings)
            for network in (self.library.result, self.theirs)
        )
        require(ours >= theirs - 1e-6, f"our score {ours} is below {theirs}")
        gap = ours - theirs
        return memory, f"score higher by {gap:,.0f}" if gap > 1e-6 else "same score"

    @staticmethod
    def compare(work, peer, ours, memory, outcome):
        """`peer` is a name and its seconds, or None; `ours` has the seconds on each kernel."""
        cells = (
            duration(seconds) + (f", {rounded(peer[1] / seconds)}x" if peer else "")
            for seconds in ours
        )
        title = f"{peer[0]} {duration(peer[1])}" if peer else ""
        show(work, title, *cells, f"{memory:.0f}", outcome)

    def climbs(self):
        for genes, samples, lags, name in CLIMBS:
            peer = self.run_peer(name, self.make_data(genes, samples, lags), lags)
            ours = self.library.time_each_kernel("infer", self.table, counting(lags))
            span = f"lags {min(lags)} to {max(lags)}" if len(lags) > 1 else f"lag {lags[0]}"
            work = f"BIC hill climbing, {genes} x {samples}, {span}"
            self.compare(work, peer, ours, *self.lead(counting(lags)))

    def process(self):
        peer = self.run_peer("pyAgrum", self.make_data(300, 100, (1,)), (1,))
        words = ["infer", self.table, "--threads=1", *flags(counting((1,)))]
        ours = [self.library.time_short_process(*words, kernel=k) for k in self.library.kernels]
        work = "the same, 300 x 100, the whole `grn infer` process"
        self.compare(work, peer, ours, *self.lead(counting((1,))))

    def matrix(self):
        seconds, theirs = peers.fastest(peers.numpy_information, self.make_data(2000, 200, (1,)))
        settings = ["measure=mi", "discretize=none"]
        ours = self.library.time_each_kernel("matrix", self.table, settings)
        memory = self.run_each_kernel("matrix", self.table, *flags(settings))
        gap = np.nanmax(abs(pd.read_table(self.library.result, index_col=0).to_numpy() - theirs))
        require(gap < 1e-9, f"the matrices differ by {gap}")
        peer = "NumPy", seconds
        self.compare("MI matrix, 2000 x 200", peer, ours, memory, f"equal within {gap:.0e}")

    def exact(self):
        self.make_data(100, 200, (1,))
        settings = counting((1,), "method=mit-exact")
        climb = flags([*settings, "search=hill-climb"])
        self.library.grn("infer", self.table, *climb, "-o", self.theirs)
        memory, lead = self.lead(settings)
        ours = self.library.time_each_kernel("infer", self.table, settings)
        work = "exact MIT, 100 x 200, lag 1"
        self.compare(work, None, ours, memory, f"beside hill climbing, {lead}")

    def default(self):
        if self.arguments.data is None:
            return
        data = self.arguments.data / "dream4" / "size100_1_timeseries.tsv"
        seconds = peers.random_forests(pd.read_table(data).to_numpy()[:, 1:], 21, targets=2)
        ours = self.library.time_each_kernel("infer", data, [])
        memory = self.run_each_kernel("infer", data)
        work, outcome = "default method, DREAM4 size 100", "see [accuracy](accuracy.md)"
        self.compare(work, ("random forests", seconds), ours, memory, outcome)
