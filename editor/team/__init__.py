"""The Team menu: comparing versions, reloading changes from disk and setting up git."""
