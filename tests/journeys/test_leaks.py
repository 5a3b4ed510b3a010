"""Opening and closing documents leaves nothing behind."""

import gc
from collections import Counter

import moderngl
from PySide6.QtCore import QCoreApplication, QEvent, QObject

from engine.model.base import Frozen
from tests.small import SMALL_STREET, SMALL_TOMB

GL_KINDS = (moderngl.Buffer, moderngl.VertexArray, moderngl.Texture, moderngl.Framebuffer)
GL_KINDS += (moderngl.Renderbuffer, moderngl.Program)
DOCUMENTS, WARM_UP = 50, 6


def test_fifty_documents_grow_neither_memory_nor_opengl_objects(launch, monkeypatch):
    """It counts objects, since the bytes that a process holds depend on its allocator."""
    alive = Counter()

    def count_calls(owner, name, change):
        def counted(self, *arguments, **options):
            result = original(self, *arguments, **options)
            alive[type(self if change < 0 else result).__name__] += change
            return result

        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, counted)

    for maker in ("buffer", "_vertex_array", "texture", "framebuffer", "program"):
        count_calls(moderngl.Context, maker, 1)
    for maker in ("renderbuffer", "depth_renderbuffer"):
        count_calls(moderngl.Context, maker, 1)
    for kind in GL_KINDS:
        count_calls(kind, "release", -1)
    user = launch()

    def visit(count):
        for number in range(count):
            user.window.file_actions.open(str((SMALL_STREET, SMALL_TOMB)[number % 2]))
            # Every document is drawn, and every few are animated and played too.
            if number % 8 < 2 or number >= count - 2:
                user.press("Ctrl+2", "F5", "F6", "Shift+F5", "Ctrl+1")
            user.window.level.grab()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        everything = gc.get_objects()
        return {
            "OpenGL objects": alive.total(),
            "Qt objects": len(user.window.findChildren(QObject)),
            "model values": sum(isinstance(each, Frozen) for each in everything),
            "Python objects": len(everything),
        }

    early, late = visit(WARM_UP), visit(DOCUMENTS - WARM_UP)
    grown = {what: late[what] - early[what] for what in early}
    assert {what: by for what, by in grown.items() if by > abs(early[what]) // 50} == {}
