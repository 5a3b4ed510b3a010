"""The command line."""

import os

# Before NumPy is imported. Our matrices are small, and its threads only burn CPU time at the start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
