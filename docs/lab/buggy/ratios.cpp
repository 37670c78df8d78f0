// Reads n, and prints the probability of every total of n dice.
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;

    std::vector<double> ways{1};
    unsigned long long rolls = 1;
    for (int dice = 0; dice < n; ++dice) {
        std::vector<double> next(ways.size() + 5);
        for (std::size_t index = 0; index < ways.size(); ++index)
            for (int face = 0; face < 6; ++face) next[index + face] += ways[index];
        ways = next;
        rolls *= 6;
    }

    for (std::size_t index = 0; index < ways.size(); ++index)
        std::cout << "sum: " << n + index << " ratio: " << ways[index] / rolls << '\n';
}
