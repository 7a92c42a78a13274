"""A genre's board as data, and the drawings and JSON that state one."""
