#include <bits/stdc++.h>
using namespace std;

int main() {
    vector<int> numbers(istream_iterator<int>(cin), {});
    sort(numbers.begin(), numbers.end());
    cout << numbers[0] << '\n';
}
