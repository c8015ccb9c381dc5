"""Carries the library's tasks to the workers of a Dask cluster, and their answers back."""

from __future__ import annotations

import pickle
import threading
import warnings
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
from distributed import as_completed

from grn._library import Pointer, call, callback, copy_bytes, create, ffi, lib
from grn._options import Options
from grn.dataset import Dataset
from grn.network import Network

# Several tasks for each thread even out those that take longer.
_SHARES_PER_THREAD = 4
# For a cluster whose workers are yet to start, as in a queue.
_THREADS_TO_EXPECT = 16


class _Job:
    """Goes to each worker once, and prepares the data there when the first task needs it."""

    def __init__(self, job: bytes, parts: bytes) -> None:
        self._sent = job, parts
        self._lock = threading.Lock()
        self._agent: Pointer = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Job, self._sent

    def answer(self, task: bytes) -> bytes:
        with self._lock:
            if self._agent is None:
                job, parts = self._sent
                run = Options({**pickle.loads(parts), "threads": 1})
                self._agent = create("agent", lib.grn_agent_new, job, len(job), run.pointer)
        return copy_bytes(create("bytes", lib.grn_agent_run, self._agent, task, len(task)))


class _Courier:
    def __init__(self, client: Any, run: Options) -> None:
        self._client, self._parts = client, run.parts
        self._job: Any = None

    def _send_job(self, job: Pointer) -> Any:
        # As a task, and not scattered, so that the scheduler still has it if a worker dies.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "(Sending large graph|Large object)")
            parts = cloudpickle.dumps(self._parts)
            return self._client.submit(_Job, copy_bytes(job), parts, pure=False)

    def run_batch(self, user_data: Pointer, batch: Pointer, error: Pointer) -> Any:
        if self._job is None:
            self._job = self._send_job(lib.grn_batch_job(batch))
        count = lib.grn_batch_task_count(batch)
        tasks = [copy_bytes(lib.grn_batch_task(batch, index)) for index in range(count)]
        futures = self._client.map(_Job.answer, [self._job] * count, tasks, pure=False)
        indices = {future: index for index, future in enumerate(futures)}
        try:
            for future in as_completed(futures, loop=self._client.loop):  # type: ignore[no-untyped-call]
                answer = future.result()
                call(lib.grn_batch_answer, batch, indices[future], answer, len(answer))
        except BaseException:
            self._client.cancel([*futures, self._job])
            raise
        return lib.GRN_OK


def infer_on_cluster(dataset: Dataset, client: Any, run: Options) -> Network:
    shares = _SHARES_PER_THREAD * (sum(client.nthreads().values()) or _THREADS_TO_EXPECT)
    run_batch = callback(ffi.typeof("grn_batch_callback"), _Courier(client, run).run_batch)
    arguments = dataset._pointer, shares, run_batch, ffi.NULL, run.pointer
    return Network._create(lib.grn_infer_on_cluster, *arguments)
