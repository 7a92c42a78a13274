Pack a bag
a + b = 1
b + c <= 1
