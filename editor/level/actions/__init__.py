"""The Level workspace's menu actions and shortcuts, grouped by what they edit."""
