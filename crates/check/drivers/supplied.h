// What online judges include for every solution.
#if DICESUM_SUPPLIES && defined(__cplusplus)
#include <algorithm>
#include <array>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
DICESUM_ON_DEMAND
using namespace std;
#elif DICESUM_SUPPLIES
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#endif

// Visual Studio's name for this type.
#if DICESUM_SUPPLIES && !defined(_WIN32)
#define __int64 long long
#endif

// The length of an array whose function does not give one. It has an entry for each of the totals,
// and n more before them if it is indexed by the total: then it starts with 0, and peaks n later.
// We look at that later peak, or as near to it as the shorter kind of array reaches.
#define DICESUM_PEAK(n, totals) ((totals) / 2 + (n) < (totals) ? (totals) / 2 + (n) : (totals) - 1)
#define DICESUM_LENGTH(array, n, totals)                               \
    ((array)[0] == 0 && (array)[DICESUM_PEAK(n, totals)] > 0 &&        \
             (array)[DICESUM_PEAK(n, totals)] >= (array)[(totals) / 2] \
         ? (totals) + (n)                                              \
         : (totals))
