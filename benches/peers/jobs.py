"""The jobs, and the targets that dicesum is held to."""

from dataclasses import dataclass, replace

Term = tuple[int, tuple[int, ...]]
"""A number of dice, and the weights of their consecutive faces."""


@dataclass(frozen=True)
class Job:
    """One question, put to dicesum and to a peer."""

    title: str
    terms: tuple[Term, ...]
    # An algorithm and its numbers for ours.rs, or a command for a whole `dicesum` process.
    ours: str
    # A key of PEERS: a function in peer.py, or "one thread" for dicesum itself.
    peer: str
    speedup: float | None
    # The total that the command asks about.
    total: int = 0
    most_megabytes: float | None = None
    most_memory_share: float | None = None

    @property
    def is_command(self) -> bool:
        return self.ours.startswith("dicesum ")

    @property
    def is_one_chance(self) -> bool:
        return self.ours.startswith("at-least/")

    @property
    def is_exact(self) -> bool:
        return self.ours.endswith(("exact", "ways"))

    def times_ten(self) -> "Job":
        terms = tuple((10 * count, weights) for count, weights in self.terms)
        return replace(self, terms=terms, total=10 * self.total)


def fair(count: int, faces: int) -> Term:
    return count, (1,) * faces


PEERS = {
    "flint_table": "FLINT, polynomial power",
    "flint_print": "FLINT, polynomial power",
    "gmpy2_table": "gmpy2, our recurrence",
    "gmpy2_splitting": "gmpy2, binary splitting",
    "gmpy2_cut_splitting": "gmpy2, binary splitting cut to length as ours is",
    "icepool_table": "icepool",
    "numpy_fft": "NumPy, whole transform",
    "numpy_wrapped": "NumPy, wrapped transform (the middle only)",
    "numpy_at_least": "NumPy, wrapped transform",
    "numpy_convolve": "NumPy, repeated convolution",
    "one thread": "itself, on one thread",
}

EXACT = "tuned/exact"
PRINT = "dicesum {n}d6 --format plain --columns total,ways"
ONE_COUNT = "dicesum {n}d6 --exactly {total} --format plain --columns ways"
TEN_THOUSAND = (fair(10_000, 6),)
HUNDRED_THOUSAND = (fair(100_000, 6),)
MILLION = (fair(1_000_000, 6),)
WIDE = (fair(1000, 100),)
MIXED = (fair(1000, 6), fair(900, 8), fair(800, 20))
LISTED = ((1000, (1, 2, 2, 1)),)
COUNT_TITLE = "100000d6 exactly 350000"

JOBS = (
    Job("exact table, 1000d6", (fair(1000, 6),), EXACT, "flint_table", 3),
    Job("exact table, 1000d6", (fair(1000, 6),), EXACT, "gmpy2_table", None),
    Job("exact table, 10000d6", TEN_THOUSAND, EXACT, "flint_table", 3, most_memory_share=0.6),
    Job("exact table, 10000d6", TEN_THOUSAND, EXACT, "gmpy2_table", None),
    Job("exact table, 1000d100", WIDE, EXACT, "flint_table", 50),
    Job("exact table, 1000d100", WIDE, EXACT, "gmpy2_table", None),
    Job("exact table, 1000d6+900d8+800d20", MIXED, EXACT, "flint_table", 30),
    Job("exact table, 1000d6+900d8+800d20", MIXED, EXACT, "gmpy2_table", None),
    Job("exact table, 1000d{1,2,2,3,3,4}", LISTED, EXACT, "flint_table", 1),
    Job("exact table, 1000d{1,2,2,3,3,4}", LISTED, EXACT, "gmpy2_table", None),
    Job("exact table, 300d6", (fair(300, 6),), EXACT, "icepool_table", None),
    Job("print 10000d6", TEN_THOUSAND, PRINT, "flint_print", 10, most_megabytes=100),
    Job("float table, 1000000d6", MILLION, "tuned/float", "numpy_fft", 10),
    Job("float table, 1000000d6", MILLION, "tuned/float", "numpy_wrapped", None),
    Job("1000000d6 at least 3505000", MILLION, "at-least/{total}", "numpy_at_least", 10, 3_505_000),
    Job(COUNT_TITLE, HUNDRED_THOUSAND, ONE_COUNT, "gmpy2_splitting", 2, 350_000, 50),
    Job(COUNT_TITLE, HUNDRED_THOUSAND, ONE_COUNT, "gmpy2_cut_splitting", 2, 350_000),
    Job("fft-wrapped, float, 1000000d6", MILLION, "fft-wrapped/float", "numpy_fft", None),
    Job(
        "rolling-blocked, float, 10000d6",
        TEN_THOUSAND,
        "rolling-blocked/float",
        "numpy_convolve",
        1.5,
    ),
    Job("parallel, float, 10000d6", TEN_THOUSAND, "parallel/float", "one thread", 1.7),
    Job("parallel, exact, 800d6", (fair(800, 6),), "parallel/exact", "one thread", 1.7),
)
