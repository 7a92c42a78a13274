"""How boards look: as text, in a terminal and as SVG."""
