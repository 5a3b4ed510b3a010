"""The Animate workspace's menu actions and shortcuts, by subject."""
