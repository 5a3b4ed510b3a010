"""The world of sector rooms: movement, collision, triggers, platforms and cameras."""
