"""The window, and what its workspaces share."""
