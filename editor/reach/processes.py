"""Worker processes that exchange pickled messages with their parent, over their standard streams.

`multiprocessing` would import the parent's main script again, which only a guarded script survives.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

WORKER_FLAG = "--reach-worker"
"""The argument with which the program runs `serve` in place of a command."""

_LOW_PRIORITY = 10


class Channel:
    """One end of the connection between a worker and its parent."""

    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self._reader, self._writer, self._lock = reader, writer, threading.Lock()

    def send(self, message: object) -> None:
        """Send a message, unless the other end has gone, which `listen` reports."""
        with self._lock, suppress(OSError):
            if not self._writer.closed:
                pickle.dump(message, self._writer, pickle.HIGHEST_PROTOCOL)
                self._writer.flush()

    def receive(self) -> Any:
        """Wait for a message. Return None if the other end has gone."""
        try:
            return pickle.load(self._reader)
        except (EOFError, OSError, pickle.UnpicklingError):
            return None

    def listen(self, on_message: Callable[[Any], object], on_end: Callable[[], object]) -> None:
        """Receive all further messages on a thread, which calls these two functions."""

        def receive_all() -> None:
            with self._reader:
                while (message := self.receive()) is not None:
                    on_message(message)
            on_end()

        threading.Thread(target=receive_all, daemon=True).start()

    def close(self) -> None:
        with self._lock, suppress(OSError):
            self._writer.close()


class Worker(Channel):
    """A new process that runs `main`, which must be a module's own function."""

    def __init__(self, main: Callable[[Channel], None], is_background: bool = False) -> None:
        """Start the process. With `is_background`, it and its workers run at a low priority."""
        program = [] if getattr(sys, "frozen", False) else ["-P", "-m", "editor"]
        options: dict[str, Any]
        # A process group of its own keeps Ctrl+C for the parent.
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
            priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if is_background else 0
            options = {"creationflags": flags | priority}
        else:
            options = {"process_group": 0}
        self._process = process = subprocess.Popen(
            [sys.executable, *program, WORKER_FLAG],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            **options,
        )
        if sys.platform != "win32" and is_background:
            with suppress(OSError):  # It may be lower already.
                os.setpriority(os.PRIO_PROCESS, process.pid, _LOW_PRIORITY)
        assert process.stdin and process.stdout
        super().__init__(process.stdout, process.stdin)
        self.pid = process.pid
        self.send(main)

    def close(self) -> None:
        """End the process. Its own workers see their streams close, and end too."""
        self._process.kill()
        super().close()
        # A process at a low priority may take a while to end.
        threading.Thread(target=self._process.wait, daemon=True).start()


def serve() -> int:
    """Run the function that the parent sends. It must `listen`, with `end_process` for the end."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    sys.stdout = sys.stderr
    if (main := channel.receive()) is not None:
        main(channel)
    return 0


def end_process() -> None:
    """End a worker whose parent has gone, whatever it is doing."""
    os._exit(0)
