"""The moving parts of a level of rooms. Their figures come from their objects' rows."""
