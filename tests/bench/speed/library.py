"""Runs libgrn from a build folder: single calls through time_call, and whole grn processes."""

import os
import statistics
import subprocess
import time

KERNELS = ("avx512", "avx2", "neon", "scalar")


def output(*command, **keywords):
    words = [str(word) for word in command]
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True, **keywords).stdout


def flags(settings):
    return [f"--{setting}" for setting in settings]


def forcing(kernel):
    return os.environ | {"GRN_SIMD": kernel}


class Library:
    """Settings are strings such as "max-lag=2"."""

    def __init__(self, build, folder):
        self.command = build / "cli" / "grn"
        self.timer = build / "tests" / "bench" / "time_call"
        self.result, self.report = folder / "result.tsv", folder / "time.txt"
        self.kernels = [
            name for name in KERNELS if name in output(self.command, "--version", env=forcing(name))
        ]

    def grn(self, *words):
        return output(self.command, *words, "--quiet")

    def time_call(self, call, data, settings, kernel="", **keywords):
        """CPU seconds and wall seconds."""
        line = output(self.timer, call, data, *settings, env=forcing(kernel), **keywords)
        return [float(word) for word in line.split()]

    def time_each_kernel(self, call, data, settings):
        return {name: self.time_call(call, data, settings, name)[0] for name in self.kernels}

    def time_short_process(self, *words):
        """The median wall seconds of many runs."""
        command = [str(word) for word in (self.command, *words, "--quiet", "-o", os.devnull)]
        times = []
        for _ in range(50):
            start = time.perf_counter()
            _, status = os.waitpid(os.posix_spawn(command[0], command, os.environ), 0)
            times.append(time.perf_counter() - start)
            assert status == 0
        return statistics.median(times)

    def measure_process(self, *words):
        """Wall seconds and peak MiB. Writes `self.result`."""
        measure = ["time", "--format=%e %M", "--output", self.report]
        output(*measure, self.command, *words, "--quiet", "-o", self.result)
        seconds, kibibytes = self.report.read_text().split()
        return float(seconds), int(kibibytes) / 1024

    def score(self, data, network, settings):
        return float(self.grn("score", data, "--network", network, *flags(settings)).split()[-1])
