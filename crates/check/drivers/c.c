// Builds the student's file, and calls its function if it has one.
#include "dicesum_headers/dicesum_supplied.h"

#if !DICESUM_HAS_ENTRY
#include "dicesum_own0.c"
#else
#include <stdio.h>
#include <time.h>

static double dicesum_wall(void) {
    static time_t first;
    // MinGW with the old C runtime has no timespec_get.
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    first = first ? first : now.tv_sec;
    return (now.tv_sec - first) + now.tv_nsec / 1e9;
}

// Counts need all their digits. For the rest, 15 show a rounded 0.17 as 0.17.
static void dicesum_real(FILE *file, double value) {
    int is_count = value >= 1 || value <= -1;
    fprintf(file, is_count ? "%.17g\n" : "%.15g\n", value);
}
static void dicesum_signed(FILE *file, long long value) { fprintf(file, "%lld\n", value); }
static void dicesum_unsigned(FILE *file, unsigned long long value) {
    fprintf(file, "%llu\n", value);
}

#define main dicesum_main
#include "dicesum_own0.c"
#undef main
#undef int

int main(int dicesum_count, char **dicesum_words) {
    int dicesum_n, dicesum_faces;
    sscanf(dicesum_words[1], "%d", &dicesum_n);
    sscanf(dicesum_words[2], "%d", &dicesum_faces);
    int dicesum_size = -1;

    clock_t dicesum_processor = clock();
    double dicesum_start = dicesum_wall();
#if DICESUM_RETURNS_ARRAY
    __auto_type dicesum_answer =
#endif
        DICESUM_CALL;
    double dicesum_seconds = dicesum_wall() - dicesum_start;
    dicesum_processor = clock() - dicesum_processor;

    FILE *file = fopen(dicesum_words[3], "w");
    fprintf(file, "%.9f %.9f\n", dicesum_seconds, (double)dicesum_processor / CLOCKS_PER_SEC);
#if DICESUM_RETURNS_ARRAY
    if (dicesum_answer && dicesum_size < 0) {
        dicesum_size = DICESUM_LENGTH(dicesum_answer, dicesum_n, dicesum_n * (dicesum_faces - 1) + 1);
    }
    for (int at = 0; dicesum_answer && *dicesum_words[4] == 'a' && at < dicesum_size; at++) {
        _Generic(dicesum_answer[at],
            float: dicesum_real,
            double: dicesum_real,
            long double: dicesum_real,
            unsigned long: dicesum_unsigned,
            unsigned long long: dicesum_unsigned,
            default: dicesum_signed)(file, dicesum_answer[at]);
    }
#endif
    return fclose(file) != 0;
}
#endif
