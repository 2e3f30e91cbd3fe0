"""What the game is made of: frozen values, and the checks that keep them well formed."""
