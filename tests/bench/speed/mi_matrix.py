"""Times the matrix of mutual information beside NumPy's, on one thread, and checks that they agree.

The calls go through ctypes, so the script needs only NumPy and a built shared library.
"""

import argparse
import ctypes
import os
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import networks
import numpy as np

FLOOR, GOAL = 10, 40
REPEATS = 5


def numpy_matrix(levels):
    """One product of indicator matrices for each pair of levels, and n log n from a table."""
    samples = len(levels)
    terms = np.arange(samples + 1) * np.log2(np.maximum(np.arange(samples + 1), 1))
    indicators = [(levels == level).astype(np.float32) for level in range(networks.LEVELS)]
    margins = sum(terms[indicator.sum(axis=0).astype(np.intp)] for indicator in indicators)
    total = terms[samples] - margins[:, None] - margins[None, :]
    for one in indicators:
        for other in indicators:
            total += terms[(one.T @ other).astype(np.intp)]
    return total / samples


class Library:
    def __init__(self, build):
        self.grn = ctypes.CDLL(str(build.resolve() / "lib" / "libgrn.so"))
        self.grn.grn_matrix_values.restype = ctypes.POINTER(ctypes.c_double)

    def make(self, name, *arguments):
        handle = ctypes.c_void_p()
        if getattr(self.grn, name)(*arguments, ctypes.byref(handle), None) != 0:
            raise RuntimeError(f"{name} failed")
        return handle

    def matrix(self, levels):
        """From the same array as NumPy's, so copying and finding the levels count too."""
        values = np.ascontiguousarray(levels.T, dtype=float)
        genes, samples = (ctypes.c_size_t(size) for size in values.shape)
        strides = ctypes.c_int64(values.shape[1]), ctypes.c_int64(1)
        dataset = self.make("grn_dataset_new", values.ctypes, genes, samples, *strides, None)
        discretizer = self.make("grn_discretizer_builtin", b"none", None)
        discrete = self.make("grn_discretizer_apply", discretizer, dataset, None)
        matrix = self.make("grn_measure_matrix", discrete, None, None)
        self.grn.grn_discretizer_free(discretizer)
        self.grn.grn_dataset_free(discrete)
        self.grn.grn_dataset_free(dataset)
        return matrix


def timed(call, levels):
    start = time.process_time()
    result = call(levels)
    return time.process_time() - start, result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--genes", type=int, default=2000)
    parser.add_argument("--samples", type=int, default=200)
    arguments = parser.parse_args()
    library = Library(arguments.build)
    levels = networks.simulate(arguments.genes, arguments.samples, (1,), seed=1)

    ours = theirs = float("inf")
    for _ in range(REPEATS):
        seconds, expected = timed(numpy_matrix, levels)
        theirs = min(theirs, seconds)
        seconds, matrix = timed(library.matrix, levels)
        ours = min(ours, seconds)
        found = np.ctypeslib.as_array(library.grn.grn_matrix_values(matrix), expected.shape)
        difference = np.abs(found - expected).max()
        library.grn.grn_matrix_free(matrix)
    print(
        f"MI matrix, {arguments.genes} x {arguments.samples}: NumPy {theirs:.4f} s, libgrn "
        f"{ours:.4f} s, ratio {theirs / ours:.1f} (floor {FLOOR}, goal {GOAL}); greatest "
        f"difference {difference:.1e} bits"
    )
    return 0 if difference < 1e-10 else 1


if __name__ == "__main__":
    raise SystemExit(main())
