a ≠ b
a + b + c >= 0
