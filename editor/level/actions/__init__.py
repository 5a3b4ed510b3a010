"""The Level workspace's menus and keys, by what they work on."""
