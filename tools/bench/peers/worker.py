"""A process for peers to run in, so that one that crashes or hangs costs a single cell."""

import contextlib
import importlib
import multiprocessing
from multiprocessing.connection import Connection

from workload import Json


def serve(connection: Connection) -> None:
    cells = importlib.import_module("cells")  # the parent never imports torch
    with contextlib.suppress(EOFError):
        while True:
            function, arguments = connection.recv()
            connection.send(getattr(cells, function)(*arguments))


class Worker:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()

    def call(self, function: str, *arguments: object) -> Json:
        """Calls a function of cells.py. A process that fails is replaced."""
        try:
            self._connection.send((function, arguments))
            if self._connection.poll(self._timeout):
                answer: Json = self._connection.recv()
                return answer
            cause = f"no answer in {self._timeout:g} s"
        except (EOFError, OSError):
            self._process.join()
            cause = f"the process ended with status {self._process.exitcode}"
        self.stop()
        self._start()
        return {"error": cause}

    def stop(self) -> None:
        self._connection.close()
        self._process.join(timeout=3)
        self._process.kill()
        self._process.join()
