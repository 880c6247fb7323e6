#include <iostream>

int main() {
    long long total = 0, count = 0;
    std::cin >> count;
    for (long long item; count-- > 0 && std::cin >> item;) total += item;
    std::cout << total << "\n";
}
