"""The Recordings and All Runs tabs: bug reports, regression tests and heat maps."""
