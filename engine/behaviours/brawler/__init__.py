"""Those who take part in a brawl, by the names of OpenBOR's types."""
