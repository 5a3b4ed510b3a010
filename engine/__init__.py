"""What a game is and how it runs. No Qt, no files, no wall clock."""
