"""The window's end of the connection to its background search. No call of it waits."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue

from editor.reach.messages import Answer, AssetContent, AssetWanted, Job, Order
from editor.reach.patches import for_search, patch_between
from editor.reach.processes import Worker
from editor.reach.service import serve_window
from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.project import Project
from formats.errors import FormatError


class ReachClient:
    """Starts the worker, at a low priority. Raises `OSError` if it cannot."""

    def __init__(self) -> None:
        self.worker = Worker(serve_window, is_background=True)
        self._sender = ThreadPoolExecutor(1)
        self._answers: SimpleQueue[Answer | None] = SimpleQueue()
        self.has_ended = False
        self._sent: Project | None = None
        self._assets: Table[Asset] = Table()
        self.worker.listen(self._on_message, self._on_end)

    def order(self, project: Project, job: Job) -> None:
        assets = project.assets if job.place in project.stages else self._assets
        differing, self._assets = assets.differing(self._assets), assets
        gone = frozenset(name for name in differing if name not in assets)
        old, self._sent = self._sent, for_search(project)
        order = Order(job, patch_between(old, self._sent), differing - gone, gone)
        self._sender.submit(self._send, order)

    def answers(self) -> Iterator[Answer | None]:
        """Yield what has arrived. None says that the worker has ended."""
        while not self._answers.empty():
            yield self._answers.get()

    def close(self) -> None:
        self._sender.shutdown(wait=False, cancel_futures=True)
        self.worker.close()

    def _send(self, order: Order) -> None:
        try:
            self.worker.send(order)
        except Exception:  # The worker would wait for ever for the rest of the message.
            self.worker.close()
            raise

    def _on_end(self) -> None:
        self.has_ended = True
        self._answers.put(None)

    def _on_message(self, message: Answer | AssetWanted) -> None:
        if isinstance(message, AssetWanted):
            self.worker.send(self._content_of(message.name))
        else:
            self._answers.put(message)

    def _content_of(self, name: Id) -> AssetContent:
        with suppress(FormatError, OSError, KeyError):
            return AssetContent(self._assets[name].read())
        return AssetContent(b"", "cannot be read")
