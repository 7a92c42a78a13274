"""The engines. Each works on the model alone, and knows no family."""
