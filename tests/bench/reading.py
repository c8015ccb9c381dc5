"""Times reading, its growth with the input, and the refusals past the limits.

Usage: python3 tests/bench/reading.py GRN
"""

import gzip
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

MEMORY_CAP = 1 << 30


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def measure(*command, repeats=3):
    """The least CPU seconds of the whole process, its peak MB, and its last message."""
    runs = []
    for _ in range(repeats):
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=cap_memory
        ) as child:
            message = child.stderr.read().decode().strip()
            usage = os.wait4(child.pid, 0)[2]
        runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, message))
    return min(runs)


def write_table(path, form, genes, points, series, style="{:.4f}"):
    draw = random.Random(1)
    pool = [style.format(draw.lognormvariate(2, 1.5)) for _ in range(1 << 14)]
    names = [f"gene{i}w" for i in range(genes)]
    samples = [(s, 5 * t) for s in range(series) for t in range(points)]
    with path.open("w") as file:
        if form == "long":
            file.write("gene,series,time,value\n")
            for name in names:
                file.writelines(f"{name},s{s},{t},{draw.choice(pool)}\n" for s, t in samples)
            return
        labels = [f"c{s}_{t}min" if form == "rows" else str(t) for s, t in samples]
        across, down = (labels, names) if form == "rows" else (names, labels)
        file.write("\t".join(["gene" if form == "rows" else "time", *across]) + "\n")
        for label in down:
            file.write("\t".join([label, *draw.choices(pool, k=len(across))]) + "\n")


def time_tables(grn, path):
    print("form\tnumbers\tgenes\tpoints\tseries\tMB\tseconds\tMB/s\tpeak MB")
    usual = (2000, 20, 10)
    larger = [(20000, 20, 10), (2000, 200, 10), (2000, 20, 100)]
    cases = [(form, *shape) for form in ("rows", "columns", "long") for shape in (usual, *larger)]
    cases += [("rows", *larger[0], style) for style in ("{!r}", "{:.0f}")]
    cases += [("rows", 100000, 5, 1), ("rows", 1000000, 5, 1)]
    cases += [("columns", 5, 10, 10000), ("columns", 5, 10, 100000)]
    for form, *shape in cases:
        write_table(path, form, *shape)
        seconds, peak, message = measure(grn, "inspect", "--quiet", path)
        size = path.stat().st_size / 1e6
        style = shape[3] if len(shape) > 3 else "{:.4f}"
        figures = [f"{size:.1f}", f"{seconds:.3f}", f"{size / seconds:.0f}", f"{peak:.0f}"]
        print(form, style, *shape[:3], *figures, message, sep="\t", flush=True)


def time_refusals(grn, path):
    write_table(path, "rows", 20000, 20, 10)
    inputs = {
        "truncated gzip": lambda: gzip.compress(path.read_bytes(), 1)[:-1000],
        "gzip of 10 GB": lambda: gzip.compress(b"1\t1\n" * 2_500_000) * 1000,
        "long line": lambda: b"1\t" * 40_000_000,
        "too many genes": lambda: b"gene,0\n" + b"".join(b"g%d,1\n" % i for i in range(1_000_001)),
        "too many samples": lambda: b"A,B\n" + b"1,2\n" * 10_000_001,
    }
    print("\ninput\tseconds\tmessage")
    for name, make in inputs.items():
        path.write_bytes(make())
        seconds, _, message = measure(grn, "inspect", path, repeats=1)
        print(name, f"{seconds:.2f}", message.split(": ", 2)[-1], sep="\t", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        time_tables(sys.argv[1], Path(folder) / "table")
        time_refusals(sys.argv[1], Path(folder) / "table")
