// Builds the student's file, and calls its function if it has one.
#include "dicesum_headers/dicesum_supplied.h"

#if !DICESUM_HAS_ENTRY
#include "dicesum_own0.cpp"
#else
#include <chrono>
#include <cstdio>
#include <ctime>
#include <string>
#include <type_traits>
#include <utility>

namespace dicesum {

template <class Value>
void write(std::FILE *file, const Value &value, char separator);

template <class First, class Second>
void write(std::FILE *file, const std::pair<First, Second> &pair, char) {
    dicesum::write(file, pair.first, ' ');
    std::fputc(' ', file);
    dicesum::write(file, pair.second, ' ');
}

template <class Value>
void write(std::FILE *file, const Value &value, char separator) {
    if constexpr (std::is_floating_point_v<Value>) {
        // Counts need all their digits. For the rest, 15 show a rounded 0.17 as 0.17.
        bool is_count = value >= 1 || value <= -1;
        std::fprintf(file, is_count ? "%.17g" : "%.15g", static_cast<double>(value));
    } else if constexpr (std::is_integral_v<Value>) {
        // By hand, since printf cannot show 128 bits.
        if (value < 0 && value / 10 == 0) std::fputc('-', file);
        if (value / 10 != 0) dicesum::write(file, static_cast<Value>(value / 10), separator);
        std::fputc('0' + static_cast<int>(value < 0 ? -(value % 10) : value % 10), file);
    } else if constexpr (std::is_same_v<Value, std::string>) {
        std::fputs(value.c_str(), file);
    } else {
        for (const auto &element : value) {
            dicesum::write(file, element, ' ');
            std::fputc(separator, file);
        }
    }
}

template <class Call>
int run(char **words, Call call) {
    int n = std::stoi(words[1]), faces = std::stoi(words[2]);
    int size = -1;
    std::FILE *file = std::fopen(words[3], "w");
    auto processor = std::clock();
    auto start = std::chrono::steady_clock::now();
    auto stop = [&] {
        std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
        double busy = static_cast<double>(std::clock() - processor) / CLOCKS_PER_SEC;
        std::fprintf(file, "%.9f %.9f\n", wall.count(), busy);
        return *words[4] == 'a';
    };

    using Answer = decltype(call(n, faces, size));
    if constexpr (std::is_void_v<Answer> || std::is_arithmetic_v<Answer>) {
        call(n, faces, size);
        stop();
    } else if constexpr (std::is_pointer_v<Answer>) {
        Answer answer = call(n, faces, size);
        bool is_wanted = stop() && answer;
        if (is_wanted && size < 0) size = DICESUM_LENGTH(answer, n, n * (faces - 1) + 1);
        for (int at = 0; is_wanted && at < size; at++) {
            dicesum::write(file, answer[at], ' ');
            std::fputc('\n', file);
        }
    } else {
        Answer answer = call(n, faces, size);
        if (stop()) dicesum::write(file, answer, '\n');
    }
    return std::fclose(file) != 0;
}

}  // namespace dicesum

#define main dicesum_main
#include "dicesum_own0.cpp"
#undef main
#undef int

int main(int, char **dicesum_words) {
    return dicesum::run(dicesum_words, [](int dicesum_n, int dicesum_faces, int &dicesum_size) {
        return DICESUM_CALL;
    });
}
#endif
