"""The tabs for runs that are kept: as reports, as tests, and added up."""
