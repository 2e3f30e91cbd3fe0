"""Values to and from JSON and TOML, for the game's classes and those that register here."""
