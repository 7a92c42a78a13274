/* The usual special-purpose count: one thread, three bitmasks, and the mirror image for free. */
#include <stdio.h>
#include <stdlib.h>

static unsigned all;

static long count(unsigned columns, unsigned left, unsigned right) {
    if (columns == all) return 1;
    long found = 0;
    for (unsigned open = all & ~(columns | left | right); open; open &= open - 1) {
        unsigned queen = open & -open;
        found += count(columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return found;
}

int main(int argc, char **argv) {
    int n = argc > 1 ? atoi(argv[1]) : 8;
    long found = 0;
    all = (1u << n) - 1;
    for (int column = 0; 2 * column < n; column++) {
        unsigned queen = 1u << column;
        found += (2 * column + 1 == n ? 1 : 2) * count(queen, queen << 1, queen >> 1);
    }
    printf("%ld\n", found);
}
