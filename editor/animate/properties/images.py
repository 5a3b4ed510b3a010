"""Inspector buttons that choose images: a frame's sprite, and an object's icon and remaps."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from editor.animate.context import AnimateContext
from editor.animate.library.image_dialog import ImageDialog
from editor.descriptions import remap_names
from editor.edits.existing_art import find_usable_image, with_new_files
from editor.edits.objects import art, remaps
from editor.edits.objects.art import with_sprite_image
from editor.edits.objects.frames import change_frames
from editor.edits.paths import Edit, in_object
from editor.widgets.dialogs import showing_errors
from editor.widgets.fields import Button, Field, Heading
from editor.widgets.file_dialogs import choose_file
from editor.widgets.jobs import run_job
from engine.model.animation import Frame, Sprite
from engine.model.base import Id
from engine.model.fighter import Fighter
from engine.model.objects import Object
from engine.model.project import Project
from formats.images import is_indexed, sprite_pixels
from formats.sprites.frames import SpriteFrame, SpriteSequence, read_sprite_frames
from formats.sprites.reading import IMAGE_ENDINGS
from formats.sprites.remap_file import PALETTE_ENDING, read_remap_file
from formats.sprites.transparency import remove_background


class ImageFields:
    """Builds the buttons that choose images, and runs their dialogs."""

    def __init__(self, context: AnimateContext, parent: QWidget) -> None:
        self._context, self._document, self._parent = context, context.document, parent

    def of_frame(self, obj: Object, sprite: Sprite) -> Field:
        """Return the button that chooses the sprite of the selected frames."""

        def with_image(project: Project, image: Id) -> Edit:
            show = partial(with_sprite_image, project=project, obj=obj, image=image)
            frames = self._document.selection.frames
            return self._context.edit(partial(change_frames, frames=frames, change=show))

        return self._button("Sprite", obj, sprite.image, with_image, is_cut_out=True)

    def of_mask(self, obj: Object, sprite: Sprite) -> Field:
        """Return the button that chooses the alpha mask of the selected frames."""

        def with_mask(_: Project, image: Id) -> Edit:
            def masked(old: Frame) -> Frame:
                is_sprite = isinstance(old.picture, Sprite)
                return replace(old, picture=replace(old.picture, mask=image)) if is_sprite else old

            frames = self._document.selection.frames
            return self._context.edit(partial(change_frames, frames=frames, change=masked))

        return self._button("Alpha mask", obj, sprite.mask, with_mask, is_cut_out=False)

    def of_setting(
        self, noun: str, obj: Object, current: Id, use: Callable[[Id, Fighter], Fighter]
    ) -> Field:
        """Return a button that chooses an image, which `use` puts into the object's fighter."""

        def with_image(_: Project, image: Id) -> Edit:
            fighter = use(image, obj.fighter or Fighter())
            return in_object(obj.id, lambda old: replace(old, fighter=fighter))

        return self._button(noun, obj, current, with_image, is_cut_out=False)

    def of_object(self, obj: Object) -> Iterator[Field]:
        """Yield the buttons for an object's icon and remaps."""
        yield Heading("Art")
        if obj.fighter:
            yield self.of_setting(
                "Icon", obj, obj.fighter.icon, lambda image, old: replace(old, icon=image)
            )
        for number, name in remap_names(obj).items():
            remove = partial(remaps.remove_remap, object_id=obj.id, number=number)
            yield Button(
                f"Remove remap {name}",
                partial(self._document.apply, "Remove remap", remove),
                hint="Frames and spawns in the other remaps keep their colours.",
            )
        hint = "From a palette, or from a repainted copy of one of its sprites."
        yield Button("Add remap…", partial(self._add_remap, obj), hint=hint)

    def _button(
        self,
        noun: str,
        obj: Object,
        current: Id,
        use: Callable[[Project, Id], Edit],
        is_cut_out: bool,
    ) -> Button:
        """Return a button that asks for an image and applies the edit that `use` makes from it."""

        def choose() -> None:
            project = self._document.project
            dialog = ImageDialog(self._parent, f"{noun} of {obj.name}", project, obj, current)
            chosen = dialog.chosen() if dialog.exec() else current
            dialog.deleteLater()
            with showing_errors(self._parent, "used"):
                if chosen != current:
                    project, image = self._with_image(obj, chosen, is_cut_out)
                    changed = use(project, image)(project)
                    self._document.apply(f"Change {noun.lower()}", lambda _: changed)

        name = PurePosixPath(current).name or "none"
        return Button(f"{noun}: {name}", choose, hint=f"{current}\nChoose another.".strip())

    def _with_image(self, obj: Object, chosen: Id | Path, is_cut_out: bool) -> tuple[Project, Id]:
        """Return the project with the image added in a form its format can load, and its id."""
        project, conventions = self._document.project, self._document.conventions
        must_index = conventions.indexes_sprites

        def is_loadable(image: Id) -> bool:
            is_named_well = conventions.asset_path(project, image) == image
            return is_named_well and is_indexed(project.assets[image])

        if isinstance(chosen, Path):
            sprite_frame = read_sprite_frames(chosen)[0]
            sprite_frame = remove_background(sprite_frame)[0] if is_cut_out else sprite_frame
            project = with_new_files(project, self._document.source, [chosen])
            if (
                not is_cut_out
                and sprite_frame.file
                and (own := find_usable_image(project, conventions, sprite_frame.file))
            ):
                return project, own.id
        elif chosen and must_index and not is_loadable(chosen):
            sprite_frame = SpriteFrame(
                sprite_pixels(project.assets[chosen], project.assets.get(obj.palette))
            )
        else:
            return project, chosen
        sequence = SpriteSequence(Path(chosen).stem, (sprite_frame,))
        project, (image,) = art.add_sprite_files(
            project, conventions, obj, sequence, must_index or bool(obj.palette)
        )
        return project, image

    def _add_remap(self, obj: Object) -> None:
        document, endings = self._document, (PALETTE_ENDING, *IMAGE_ENDINGS)
        project = document.project
        on_disk = document.source.project.assets if document.source else ()

        def work(path: Path, _: object) -> Project:
            added = remaps.add_remap(project, document.conventions, obj.id, read_remap_file(path))
            return art.without_unused_images(added, obj, on_disk)

        if path := choose_file(self._parent, "Add remap", "Palettes and images", endings):
            with showing_errors(self._parent, "added"):
                added = run_job(self._parent, "Adding a remap", partial(work, path))
                document.apply("Add remap", lambda _: added)
