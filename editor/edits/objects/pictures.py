"""Lists the images that an object can use, and sets a frame's sprite."""

from posixpath import dirname

from msgspec.structs import replace

from editor.edits.objects.art import folders_of, read_sprite_frame, sprites_of
from engine.model.animation import Frame, Sprite
from engine.model.base import Id, natural_order
from engine.model.objects import Object
from engine.model.project import Project
from formats.sprites.cels import origins_of
from formats.sprites.reading import IMAGE_ENDINGS


def images_in_sprite_folders(project: Project, obj: Object) -> list[Id]:
    """Return all images in the folders that the object's sprites are in, used or not."""
    ranks = {folder: rank for rank, folder in enumerate(folders_of(obj))}
    files = (it.id for it in project.assets if it.id.lower().endswith(IMAGE_ENDINGS))
    near = (file for file in files if dirname(file) in ranks)
    return sorted(near, key=lambda file: (ranks[dirname(file)], natural_order(file)))


def with_sprite_image(frame: Frame, project: Project, obj: Object, image: Id) -> Frame:
    """Return the frame with another image.

    The offset comes from another frame with that image, or stays if the size is the same, or else
    is put at the feet.
    """
    old = frame.picture
    assert isinstance(old, Sprite)
    new = replace(old, image=image)
    if image in ("", old.image):
        return replace(frame, picture=new)
    was, cel = read_sprite_frame(project, obj, old), read_sprite_frame(project, obj, new)
    if known := next((it for it in sprites_of(obj) if it.image == image), None):
        new = replace(new, x=known.x, y=known.y)
    elif cel and not (was and was.size == cel.size):
        [(x, y)] = origins_of((cel,))
        new = replace(new, x=x, y=y)
    return replace(frame, picture=new)
