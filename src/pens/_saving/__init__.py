"""Values to and from JSON and TOML, and the record of a whole game."""
