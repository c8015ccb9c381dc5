"""Runs libgrn from a build folder: single calls through time_call, and whole grn processes."""

import os
import statistics
import subprocess

from report import KERNEL_TITLES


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
        self.benches, self.folder = build / "tests" / "bench", folder
        self.result, self.report = folder / "result.tsv", folder / "time.txt"
        self.kernels = [
            name
            for name in KERNEL_TITLES
            if name in output(self.command, "--version", env=forcing(name))
        ]

    def grn(self, *words):
        return output(self.command, *words, "--quiet")

    def time_call(self, call, data, settings, kernel="", **keywords):
        """CPU seconds and wall seconds."""
        line = output(
            self.benches / "time_call", call, data, *settings, env=forcing(kernel), **keywords
        )
        return [float(word) for word in line.split()]

    def time_each_kernel(self, call, data, settings):
        return [self.time_call(call, data, settings, name)[0] for name in self.kernels]

    def time_short_process(self, *words, kernel):
        """The median CPU seconds of many runs."""
        command = [str(word) for word in (self.command, *words, "--quiet", "-o", os.devnull)]
        environment, times = forcing(kernel), []
        for _ in range(200):
            _, status, usage = os.wait4(os.posix_spawn(command[0], command, environment), 0)
            times.append(usage.ru_utime + usage.ru_stime)
            assert status == 0
        return statistics.median(times)

    def measure_process(self, *words, kernel=""):
        """Wall seconds and peak MiB. Writes `self.result`."""
        measure = ["time", "--format=%e %M", "--output", self.report]
        output(*measure, self.command, *words, "--quiet", "-o", self.result, env=forcing(kernel))
        seconds, kibibytes = self.report.read_text().split()
        return float(seconds), int(kibibytes) / 1024

    def score(self, data, network, settings):
        return float(self.grn("score", data, "--network", network, *flags(settings)).split()[-1])
