"""Cards, views, states and records drawn as SVG, HTML and text."""
