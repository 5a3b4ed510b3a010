"""The enemy AI of OpenBOR 4. Each random number is drawn just where the real engine draws it."""
