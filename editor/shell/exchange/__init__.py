"""Taking work to other programs, and bringing it back."""
