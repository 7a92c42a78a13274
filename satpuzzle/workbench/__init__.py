"""The setter's tools: reasoning as a player would, and making and mending clue boards."""
