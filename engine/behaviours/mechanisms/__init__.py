"""The moving parts of a level of rooms. Their numbers come from their objects' `Mechanism`."""
