// The probability of every total of n dice, in quadratic time.
#include <vector>

std::vector<double> probabilities(int n) {
    // Probabilities stay below 1, so unlike counts they cannot overflow.
    std::vector<double> row{1};
    for (int dice = 0; dice < n; ++dice) {
        std::vector<double> next(row.size() + 5);
        for (std::size_t index = 0; index < row.size(); ++index)
            for (int face = 0; face < 6; ++face) next[index + face] += row[index] / 6;
        row.swap(next);
    }
    return row;
}
