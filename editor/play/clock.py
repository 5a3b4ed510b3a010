"""Times in a run, as a clock shows them."""


def format_clock(seconds: float, decimals: int = 2) -> str:
    """Format a time as minutes and seconds, such as 1:07.50."""
    minutes, rest = divmod(round(seconds, decimals), 60)
    return f"{minutes:.0f}:{rest:0{decimals + 3 if decimals else 2}.{decimals}f}"
