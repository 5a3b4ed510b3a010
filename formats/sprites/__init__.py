"""Art on its way in: numbered images, sheets, animated GIFs and sounds."""
