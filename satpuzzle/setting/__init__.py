"""Making boards, and mending them."""
