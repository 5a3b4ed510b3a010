"""The library: the list of objects and animations, with creating, pasting and importing."""
