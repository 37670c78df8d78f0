//! Does one job for `compare.py`: `ours time|answer METHOD THREADS TERM…`.
//!
//! A method is `ALGORITHM/NUMBERS`, `at-least/TOTAL` or `quantile/SHARE`.
//! A term is a count and a die's weights, as `1000:1,2,2,1`. With `time` it prints the seconds
//! taken. With `answer` it prints one line for each total, in the form that `peer.py` uses.

use std::error::Error;
use std::io::{BufWriter, Write, stdout};
use std::time::Instant;

use dicesum::registry::{self, Dice};
use dicesum::{BigUint, Pool, Precision, Share, Solver};
use dicesum_tuned::{ExactTable, FloatTable, Progress, Sum};

/// Exact answers are compared by their remainders modulo this prime.
const PRIME: u64 = (1 << 61) - 1;

/// A first call mostly loads code, so a job of microseconds keeps the fastest of this many.
const BRIEF_REPEATS: usize = 200;

type Lines<'a> = Box<dyn Iterator<Item = String> + 'a>;
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [mode, method, threads, terms @ ..] = &arguments[..] else {
        return Err("usage: ours time|answer METHOD THREADS TERM…".into());
    };
    rayon::ThreadPoolBuilder::new().num_threads(threads.parse()?).build_global()?;
    if method == "floor" {
        return report(mode, || fill(&terms[0]), |_| Box::new(std::iter::empty()));
    }

    let (mut sum, mut dice) = (Sum::new(), Dice::new(0, 1)?);
    for term in terms {
        let (count, weights) = term.split_once(':').ok_or("a term is COUNT:WEIGHTS")?;
        let weights = weights.split(',').map(str::parse).collect::<Result<Vec<u64>, _>>()?;
        dice = Dice::new(count.parse()?, weights.len())?;
        sum.add_weighted(count.parse()?, &Vec::from_iter((0..).zip(weights)))?;
    }
    let progress = Progress::default();
    let remainder = |ways: BigUint| (ways % PRIME).to_string();
    let (name, numbers) = method.split_once('/').ok_or("a method is ALGORITHM/NUMBERS")?;
    let (pool, solver) =
        (format!("{}d{}", dice.count(), dice.faces()).parse::<Pool>()?, Solver::new());
    if name == "at-least" {
        let total: i64 = numbers.parse()?;
        return report_brief(mode, || {
            Ok(solver.chances(&pool, &[total..])?[0].format(Precision::Digits(17)))
        });
    } else if name == "quantile" {
        let share: Share = numbers.parse()?;
        return report_brief(mode, || Ok(solver.quantile(&pool, &share)?.total.to_string()));
    }
    let algorithm = registry::find(name).ok_or("no such algorithm")?;
    match (name, numbers) {
        ("tuned", "exact") => report(
            mode,
            || Ok(ExactTable::new(&sum, &progress)),
            |table| Box::new(table.iter().map(move |(_, ways)| remainder(ways))),
        ),
        ("tuned", _) => report(
            mode,
            || Ok(FloatTable::new(&sum, &progress)?),
            |table| Box::new(table.iter().map(|(_, p)| p.parts()).map(|(m, e)| format!("{m} {e}"))),
        ),
        (_, "exact") => {
            report(mode, || Ok(algorithm.exact(dice)), |row| Box::new(row.iter().map(remainder)))
        }
        _ => report(
            mode,
            || Ok(algorithm.float(dice)),
            |row| Box::new(row.iter().map(|chance| format!("{chance:e} 0"))),
        ),
    }
}

/// Times `solve`, or lists what it found. Freeing the answer is not timed, on either side.
fn report<T>(mode: &str, solve: impl Fn() -> Outcome<T>, lines: impl Fn(&T) -> Lines) -> Outcome {
    let start = Instant::now();
    let answer = std::hint::black_box(solve()?);
    let seconds = start.elapsed().as_secs_f64();
    let mut out = BufWriter::new(stdout().lock());
    if mode == "time" {
        writeln!(out, "{seconds}")?;
    } else {
        lines(&answer).try_for_each(|line| writeln!(out, "{line}"))?;
    }
    Ok(out.flush()?)
}

/// Times a question that has a short answer, or prints that.
fn report_brief(mode: &str, ask: impl Fn() -> Outcome<String>) -> Outcome {
    let (mut answer, mut fastest) = (String::new(), f64::INFINITY);
    for _ in 0..BRIEF_REPEATS {
        let start = Instant::now();
        answer = ask()?;
        fastest = fastest.min(start.elapsed().as_secs_f64());
    }
    Ok(writeln!(stdout(), "{}", if mode == "time" { fastest.to_string() } else { answer })?)
}

/// The floor: writing so many bytes to fresh memory, with no arithmetic.
fn fill(bytes: &str) -> Outcome<Vec<u8>> {
    Ok(vec![1; bytes.parse()?])
}
