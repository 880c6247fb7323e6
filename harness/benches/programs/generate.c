#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    srand(count > 1 ? (unsigned)atol(words[1]) : 0);
    printf("%d %d\n", rand() % 1000, rand() % 1000);
    return 0;
}
