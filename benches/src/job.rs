//! One call of one algorithm, on the right threads.

use std::hint::black_box;
use std::time::{Duration, Instant};

use dicesum::registry::{Dice, Numbers, Row};
use dicesum_core::BigUint;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::plan::{Plan, Sweep};

/// An algorithm's answer, in either kind of number.
pub(crate) enum Answer {
    Exact(Row<BigUint>),
    Float(Row<f64>),
}

/// Runs the calls of one series.
pub(crate) struct Job<'a> {
    pub(crate) plan: &'a Plan,
    /// Only the threads sweep has a pool of its own. The rest run as a user's program would.
    pool: Option<ThreadPool>,
}

impl<'a> Job<'a> {
    pub(crate) fn new(plan: &'a Plan) -> Self {
        let pool = || ThreadPoolBuilder::new().num_threads(plan.threads).build();
        let pool = (plan.sweep == Sweep::Threads).then(pool);
        Self { plan, pool: pool.transpose().expect("the system can start a thread for each core") }
    }

    pub(crate) fn answer(&self, dice: Dice) -> Answer {
        self.on_its_threads(|| self.solve(dice))
    }

    /// The time to make, and free, the answer `calls` times.
    pub(crate) fn time(&self, dice: Dice, calls: u64) -> Duration {
        self.on_its_threads(|| {
            let start = Instant::now();
            for _ in 0..calls {
                black_box(self.solve(black_box(dice)));
            }
            start.elapsed()
        })
    }

    fn solve(&self, dice: Dice) -> Answer {
        match self.plan.numbers {
            Numbers::Exact => Answer::Exact(self.plan.algorithm.exact(dice)),
            Numbers::Float => Answer::Float(self.plan.algorithm.float(dice)),
        }
    }

    fn on_its_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}
