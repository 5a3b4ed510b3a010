"""What a player's keys do on a stage."""
