"""Offscreen OpenGL rendering, for when there is no window."""

import functools
import sys
from typing import Any

import moderngl
import numpy as np

from editor.render.camera import View
from editor.render.renderer import Renderer
from editor.render.scene import Scene
from formats.images import Pixels


class NoOpenGL(Exception):
    """Raised when no OpenGL 3.3 context can be created."""

    def __init__(self, cause: object) -> None:
        advice = " On Debian or Ubuntu, install libegl1 and libgl1-mesa-dri."
        super().__init__(
            f"The 3D view needs OpenGL 3.3, which did not start ({cause})."
            f"{advice if sys.platform == 'linux' else ''}"
        )


class _Offscreen:
    def __init__(self) -> None:
        options: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        self.context = moderngl.create_context(330, standalone=True, **options)
        self.renderer = Renderer(self.context)

    def render(self, scene: Scene, view: View, size: tuple[int, int]) -> Pixels:
        with self.context:
            colour, depth = self.context.renderbuffer(size), self.context.depth_renderbuffer(size)
            target = self.context.framebuffer(colour, depth)
            try:
                self.renderer.draw(target, scene, view)
                content = target.read(components=4)
            finally:
                for resource in (target, colour, depth):
                    resource.release()
        return np.frombuffer(content, np.uint8).reshape(size[1], size[0], 4)[::-1].copy()


@functools.cache
def _shared_offscreen() -> _Offscreen | str:
    """Return the one offscreen renderer, or the error text if it could not start."""
    try:
        return _Offscreen()
    except Exception as error:  # glcontext raises plain Exception
        return str(error)


def opengl_disabled_reason() -> str:
    """Return why OpenGL is unavailable, or "" if it works."""
    host = _shared_offscreen()
    return str(NoOpenGL(host)) if isinstance(host, str) else ""


def render(scene: Scene, view: View, size: tuple[int, int]) -> Pixels:
    host = _shared_offscreen()
    if isinstance(host, str):
        raise NoOpenGL(host)
    return host.render(scene, view, size)
