/* Prints 50 MB in lines of seven digits, all the digit that it is given, as fast as it can. */
#include <stdio.h>

int main(int count, char **words) {
    static char block[1 << 16];
    for (size_t at = 0; at < sizeof block; at++) block[at] = at % 8 == 7 ? '\n' : *words[count - 1];
    for (int written = 0; written < 50 * 16; written++) fwrite(block, 1, sizeof block, stdout);
    return 0;
}
