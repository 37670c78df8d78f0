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
    # A function in peer.py, or "one thread" for dicesum itself.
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
    def is_exact(self) -> bool:
        return self.ours.endswith(("exact", "ways"))

    def times_ten(self) -> "Job":
        terms = tuple((10 * count, weights) for count, weights in self.terms)
        return replace(self, terms=terms, total=10 * self.total)


def fair(count: int, faces: int) -> Term:
    return count, (1,) * faces


EXACT = "tuned/exact"
PRINT = "dicesum {n}d6 --format plain --columns total,ways"
AT_LEAST = "dicesum {n}d6 --at-least {total} --format plain"
ONE_COUNT = "dicesum {n}d6 --exactly {total} --format plain --columns ways"
MILLION = (fair(1_000_000, 6),)
MIXED = (fair(1000, 6), fair(900, 8), fair(800, 20))

JOBS = (
    Job("exact table, 1000d6", (fair(1000, 6),), EXACT, "flint_table", 3),
    Job("exact table, 10000d6", (fair(10_000, 6),), EXACT, "flint_table", 3, most_memory_share=0.6),
    Job("exact table, 1000d100", (fair(1000, 100),), EXACT, "flint_table", 50),
    Job("exact table, 1000d6+900d8+800d20", MIXED, EXACT, "flint_table", 30),
    Job("exact table, 1000d{1,2,2,3,3,4}", ((1000, (1, 2, 2, 1)),), EXACT, "flint_table", 1),
    Job("exact table, 300d6", (fair(300, 6),), EXACT, "icepool_table", None),
    Job("print 10000d6", (fair(10_000, 6),), PRINT, "flint_print", 10, most_megabytes=100),
    Job("print 30000d6", (fair(30_000, 6),), PRINT, "flint_print", 10, most_megabytes=100),
    Job("float table, 1000000d6", MILLION, "tuned/float", "numpy_fft", 10),
    Job("1000000d6 at least 3600000", MILLION, AT_LEAST, "numpy_at_least", 8, total=3_600_000),
    Job("100000d6 exactly 350000", (fair(100_000, 6),), ONE_COUNT, "gmpy2_count", 1, 350_000, 50),
    Job("fft, float, 1000000d6", MILLION, "fft/float", "numpy_fft", 1.5),
    Job("rolling, float, 10000d6", (fair(10_000, 6),), "rolling/float", "numpy_convolve", 1.5),
    Job("parallel, float, 10000d6", (fair(10_000, 6),), "parallel/float", "one thread", 1.7),
    Job("parallel, exact, 800d6", (fair(800, 6),), "parallel/exact", "one thread", 1.7),
)
