"""Takes the screenshots for the README, the manual and the welcome screen."""
