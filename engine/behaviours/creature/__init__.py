"""The one creature: an animal or a gunman, as its species row says."""
