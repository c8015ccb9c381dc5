"""Times how long a cancel may wait at the limits on size: the longest gap between two reports of
progress, and the longest return after a report that cancels. Both are in CPU seconds.

Usage: python3 tests/bench/cancelling.py LIBRARY
"""

import ctypes
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from reading import write_table

PROGRESS = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_double)
CANCELS = 4


def watch(library, settings, call, last_report=None):
    """The CPU times of the start, of each report and of the end, and the handle that was made."""
    options, made, times = ctypes.c_void_p(), ctypes.c_void_p(), []

    @PROGRESS
    def report(user_data, stage, done):
        times.append(time.process_time())
        return last_report is not None and len(times) > last_report

    library.grn_options_new(ctypes.byref(options), None)
    library.grn_options_set_progress(options, report, None)
    for name, value in settings.items():
        library.grn_options_set_text(options, name.encode(), str(value).encode(), None)
    times.append(time.process_time())
    status = call(options, ctypes.byref(made), None)
    times.append(time.process_time())
    library.grn_options_free(options)
    if status != 0 and last_report is None:
        sys.exit(f"the call failed with status {status}")
    return times, made


def time_call(library, name, call, free, **settings):
    times, made = watch(library, settings, call)
    gap = max(later - earlier for earlier, later in pairwise(times))
    returns = []
    for share in range(1, CANCELS + 1):
        stopped, left = watch(library, settings, call, (len(times) - 2) * share // (CANCELS + 1))
        returns.append(stopped[-1] - stopped[-2])
        free(left)
    print(name, f"{times[-1] - times[0]:.1f}", f"{gap:.2f}", f"{max(returns):.2f}", sep="\t")
    return made


def time_table(library, name, path, **settings):
    def read(*rest):
        return library.grn_dataset_read(bytes(path), *rest)

    return time_call(library, name, read, library.grn_dataset_free, **settings)


def time_tables(library, path):
    free = library.grn_dataset_free
    write_table(path, "rows", 1_000_000, 20, 1)
    genes = time_table(library, "read 1,000,000 genes", path)
    free(
        time_call(library, "sort them", lambda *rest: library.grn_dataset_sort(genes, *rest), free)
    )
    free(genes)
    write_table(path, "long", 50_000, 20, 10)
    free(time_table(library, "read a long table of 10,000,000 rows", path))
    write_table(path, "columns", 2, 100, 100_000)
    free(time_table(library, "read 10,000,000 samples", path))
    write_table(path, "columns, named", 2, 100, 100_000)
    free(time_table(library, "the same with names", path))
    sheet = path.with_name("sheet")
    with sheet.open("w") as file:
        file.write("sample,time,series\n")
        for t in reversed(range(0, 500, 5)):
            file.writelines(f"c{s}_{t}min,{t},c{s}\n" for s in range(100_000))
    free(time_table(library, "the same with a sheet in another order", path, samples=sheet))


def time_arcs(library, path):
    write_table(path, "rows", 3000, 20, 1)
    dataset, free = ctypes.c_void_p(), library.grn_network_free
    library.grn_dataset_read(bytes(path), None, ctypes.byref(dataset), None)

    def infer(*rest):
        return library.grn_infer(dataset, *rest)

    def read(*rest):
        return library.grn_network_read(bytes(path), *rest)

    network = time_call(library, "rank all pairs of 3,000 genes", infer, free, method="clr", all=1)
    library.grn_network_write(network, bytes(path), None, None)
    free(time_call(library, "read that network", read, free))


if __name__ == "__main__":
    print("call\tseconds\tlongest gap\tlongest return")
    with tempfile.TemporaryDirectory() as folder:
        for part in time_tables, time_arcs:
            part(ctypes.CDLL(sys.argv[1]), Path(folder) / "table")
