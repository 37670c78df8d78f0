//! The calls of one series, on the right threads.

use std::hint::black_box;
use std::time::Instant;

use dicesum::registry::{Algorithm, Dice, Numbers};
use dicesum_report::results::Sweep;
use dicesum_report::results::Verification;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::plan::{Plan, Work};
use crate::race::{self, Miss};
use crate::verify::{self, Answer};
use crate::{Error, heap};

/// Less memory than this is used again so soon that it stays warm by itself.
const WARM_BYTES: f64 = 64e6;

/// What was found in a call's answer.
#[derive(Clone, Debug)]
pub(crate) enum Finding {
    Row { peak_bytes: u64, verified: Verification },
    OneTotal(Miss),
}

/// Runs the calls of one series.
pub(crate) struct Job<'a> {
    pub(crate) plan: &'a Plan,
    /// Only the threads sweep has a pool of its own. The rest run as a user's program would.
    pool: Option<ThreadPool>,
}

impl<'a> Job<'a> {
    pub(crate) fn new(plan: &'a Plan) -> Self {
        let pool = match plan.work {
            Work::Row { sweep: Sweep::Threads, threads, .. } => {
                let pool = ThreadPoolBuilder::new().num_threads(threads).build();
                Some(pool.expect("the system can start a thread for each core"))
            }
            _ => None,
        };
        Self { plan, pool }
    }

    /// The seconds that it takes to make, and free, the answer `calls` times.
    pub(crate) fn time(&self, dice: Dice, calls: u64) -> f64 {
        fn repeat<T>(calls: u64, call: impl Fn() -> T) -> f64 {
            let start = Instant::now();
            for _ in 0..calls {
                black_box(call());
            }
            // A coarse clock can give zero, which has no logarithm and which criterion refuses.
            start.elapsed().as_secs_f64().max(1e-9)
        }
        self.on_its_threads(|| match self.plan.work {
            Work::Row { algorithm, numbers, .. } => {
                repeat(calls, || solve(algorithm, numbers, black_box(dice)))
            }
            Work::OneTotal { way, place } => {
                let total = place.total(dice);
                repeat(calls, || (way.chance)(black_box(dice), black_box(total)))
            }
        })
    }

    /// Fills and frees as much memory as a call needs. A virtual machine gives idle memory back to
    /// its host, and getting it again would slow only the largest sizes, which would look like growth.
    pub(crate) fn warm_memory(&self, dice: Dice) {
        let bytes = self.plan.forecast(dice).bytes;
        if bytes > WARM_BYTES {
            black_box(vec![1_u8; bytes as usize]);
        }
    }

    /// Makes a call that is not a sample, and examines its answer. Gives its rough time too.
    pub(crate) fn probe(&self, dice: Dice) -> Result<(f64, Finding), Error> {
        self.warm_memory(dice);
        let found = match self.plan.work {
            Work::Row { algorithm, numbers, .. } => {
                let call = || timed(|| self.on_its_threads(|| solve(algorithm, numbers, dice)));
                let ((verdict, seconds), peak_bytes) = heap::peak_of(call, |(answer, seconds)| {
                    (verify::verify(algorithm, dice, answer, verify::ALLOWANCE), *seconds)
                });
                verdict.map(|verified| (seconds, Finding::Row { peak_bytes, verified }))
            }
            Work::OneTotal { way, place } => {
                let (chance, seconds) = timed(|| (way.chance)(dice, place.total(dice)));
                race::judge(way, dice, place, chance).map(|miss| (seconds, Finding::OneTotal(miss)))
            }
        };
        found.map_err(|fault| Error::WrongAnswer { id: self.plan.id(dice), fault })
    }

    fn on_its_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

fn solve(algorithm: &Algorithm, numbers: Numbers, dice: Dice) -> Answer {
    match numbers {
        Numbers::Exact => Answer::Exact(algorithm.exact(dice)),
        Numbers::Float => Answer::Float(algorithm.float(dice)),
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}
