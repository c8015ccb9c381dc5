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
from concurrent.futures import ProcessPoolExecutor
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


NUMBERS = {
    "4 decimals": lambda draw: f"{draw.lognormvariate(2, 1.5):.4f}",
    "17 digits": lambda draw: repr(draw.lognormvariate(2, 1.5)),
    "counts": lambda draw: f"{draw.lognormvariate(2, 1.5):.0f}",
    "0 or 1": lambda draw: draw.choice("01"),
    "half missing": lambda draw: draw.choice(["NA", f"{draw.gauss(0, 1):.2f}"]),
    "exponents": lambda draw: f"{draw.lognormvariate(2, 1.5):.5e}",
    "quoted": lambda draw: f'"{draw.lognormvariate(2, 1.5):.4f}"',
    "decimal commas": lambda draw: f"{draw.lognormvariate(2, 1.5):.4f}".replace(".", ","),
}


def write_table(path, form, genes, points, series, numbers="4 decimals"):
    draw = random.Random(1)
    pool = [NUMBERS[numbers](draw) for _ in range(1 << 14)]
    names = [f"gene{i}w" for i in range(genes)]
    samples = [(s, 5 * t) for s in range(series) for t in range(points)]
    with path.open("w") as file:
        if "long" in form:
            rows = [f"{name},s{s},{t},{draw.choice(pool)}\n" for name in names for s, t in samples]
            if "shuffled" in form:
                draw.shuffle(rows)
            file.writelines(["gene,series,time,value\n", *rows])
            return
        in_rows, separator = "rows" in form, " " if "spaces" in form else "\t"
        named = in_rows or "named" in form
        labels = [f"c{s}_{t}min" if named else str(t) for s, t in samples]
        across, down = (labels, names) if in_rows else (names, labels)
        corner = "gene" if in_rows else "sample" if named else "time"
        file.write(separator.join([corner, *across]) + "\n")
        for label in down:
            file.write(separator.join([label, *draw.choices(pool, k=len(across))]) + "\n")


def time_tables(grn, path):
    print("form\tnumbers\tgenes\tpoints\tseries\tMB\tseconds\tMB/s\tpeak MB")
    usual = (2000, 20, 10)
    larger = [(20000, 20, 10), (2000, 200, 10), (2000, 20, 100)]
    cases = [(form, *shape) for form in ("rows", "columns", "long") for shape in (usual, *larger)]
    cases += [("rows", *larger[0], numbers) for numbers in list(NUMBERS)[1:]]
    cases += [("columns", *larger[0], "counts"), ("long", *larger[0], "counts")]
    cases += [("rows, spaces", *larger[0]), ("rows, spaces", *larger[0], "counts")]
    cases += [("long, shuffled", *larger[0]), ("rows", 100000, 5, 1), ("rows", 1000000, 5, 1)]
    cases += [("columns", 5, 10, 10000), ("columns", 5, 10, 100000)]
    cases += [("columns, named", 5, 10, 100000)]
    for form, *shape in cases:
        # Written by another process, whose memory a child of this one would count as its own.
        with ProcessPoolExecutor(1) as writer:
            writer.submit(write_table, path, form, *shape).result()
        seconds, peak, message = measure(grn, "inspect", "--quiet", path)
        size = path.stat().st_size / 1e6
        numbers = shape[3] if len(shape) > 3 else "4 decimals"
        figures = [f"{size:.1f}", f"{seconds:.3f}", f"{size / seconds:.0f}", f"{peak:.0f}"]
        print(form, numbers, *shape[:3], *figures, message, sep="\t", flush=True)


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
