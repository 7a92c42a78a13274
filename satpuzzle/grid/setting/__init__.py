"""New boards of a genre, and changes to its clues, from the genre's `[generate]`."""
