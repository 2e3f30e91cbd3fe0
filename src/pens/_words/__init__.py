"""The game in English: phrases, tables of text, and the narrator."""
