//! Small runs of the real algorithms, recorded for the report's pictures.
//!
//! Each algorithm runs unchanged on [`Traced`] numbers, and its steps are read back from the answer.

#[cfg(test)]
mod tests;
mod traced;

use std::f64::consts::TAU;

use dicesum::registry;
use dicesum_core::Dice;
use dicesum_report::results::{Call, Mechanism, Pass, Products, Sum, Term, Trace, Window};
use traced::{Origin, Seen, Traced};

/// The total whose call tree is drawn.
const TOTAL_ASKED: usize = 6;

/// A trace for the problem, and one for each step of the lesson.
pub(crate) fn all() -> Vec<Trace> {
    let trace =
        |algorithm: Option<&str>, n: u32, faces: u32, record: fn(Dice) -> Mechanism| Trace {
            algorithm: algorithm.map(str::to_owned),
            n,
            faces,
            mechanism: record(dicesum_calls::dice(n as usize, faces as usize)),
        };
    // The lessons' example is 3d4. Convolution is drawn as a doubling, which needs an even number.
    let mut traces = vec![
        trace(None, 2, 4, grid),
        trace(Some("naive"), 3, 4, call_tree),
        trace(Some("memo"), 3, 4, call_graph),
        trace(Some("rolling"), 3, 4, rows),
        trace(Some("window"), 3, 4, window),
        trace(Some("parallel"), 4, 4, convolution),
        trace(Some("fft"), 3, 4, transform),
        trace(Some("recurrence"), 3, 4, recurrence),
        trace(Some("tuned"), 120, 6, limbs),
    ];
    traces.retain(|trace| trace.algorithm.iter().all(|name| registry::find(name).is_some()));
    traces
}

fn grid(dice: Dice) -> Mechanism {
    Mechanism::Grid { ways: Seen(dicesum_naive::solve(dice)).ways() }
}

fn call_tree(dice: Dice) -> Mechanism {
    Mechanism::CallTree { calls: calls(dice, &dicesum_naive::by_total(dice)) }
}

fn call_graph(dice: Dice) -> Mechanism {
    Mechanism::CallGraph { calls: calls(dice, &dicesum_memo::solve(dice)) }
}

/// The calls behind one entry of `row`, down to one die, less those about an impossible total.
fn calls(dice: Dice, row: &[Traced]) -> Vec<Call> {
    fn visit(
        answer: &Traced,
        dice: u32,
        total: u32,
        seen: &mut Seen,
        calls: &mut Vec<Call>,
    ) -> usize {
        if let Some(index) = seen.find(answer) {
            return index;
        }
        let by_face = (1..).zip(answer.unfinished().terms());
        let asks = by_face
            .filter(|(_, asked)| dice > 1 && asked.ways() > 0)
            .map(|(face, asked)| visit(&asked, dice - 1, total - face, seen, calls))
            .collect();
        calls.push(Call { dice, total, ways: answer.ways(), asks });
        seen.index(answer)
    }
    let (root, mut calls) = (&row[TOTAL_ASKED - dice.count()], Vec::new());
    visit(root, dice.count() as u32, TOTAL_ASKED as u32, &mut Seen::default(), &mut calls);
    calls
}

/// Works back from the last row: the terms of its entries are the row before.
fn rows(dice: Dice) -> Mechanism {
    let mut row: Vec<Traced> = dicesum_rolling::solve(dice);
    let mut rows = Vec::new();
    for _ in 0..dice.count() {
        let mut before = Seen::default();
        let sum = |entry: &Traced| {
            let terms = entry.unfinished().terms();
            let mut of: Vec<usize> = terms.iter().map(|term| before.index(term)).collect();
            of.sort_unstable();
            Sum { ways: entry.ways(), of }
        };
        rows.push(row.iter().map(sum).collect());
        row = before.0;
    }
    rows.push(row.iter().map(|entry| Sum { ways: entry.ways(), of: Vec::new() }).collect());
    rows.reverse();
    Mechanism::Rows { rows }
}

/// Each window is the one before it, with an entry added and perhaps one subtracted. The picture
/// shows that as a difference of two running totals, which are worked out here.
fn window(dice: Dice) -> Mechanism {
    let answer: Vec<Traced> = dicesum_window::solve(dice);
    let (mut entered, mut computed) = (Seen::default(), Seen::default());
    // The mirrored entries are clones, and so are passed over.
    for entry in &answer {
        computed.index(entry);
    }
    let window = |entry: &Traced| {
        let (grown, leaving) = match entry.unfinished().origin() {
            Origin::Subtract(grown, leaving) => (grown, Some(leaving)),
            _ => (entry.unfinished(), None),
        };
        let Origin::Add(_, entering) = grown.origin() else {
            unreachable!("up to the middle, an entry enters every window")
        };
        let end = entered.index(entering);
        Window { ways: entry.ways(), end, before: leaving.map(|leaving| entered.index(leaving)) }
    };
    let windows = computed.0.iter().map(window).collect();
    let one_fewer = dicesum_calls::dice(dice.count() - 1, dice.faces());
    let row = Seen(dicesum_window::solve(one_fewer)).ways();
    let prefix = (1..=entered.0.len()).map(|end| row[..end].iter().sum()).collect();
    Mechanism::Window { row, prefix, windows }
}

fn convolution(dice: Dice) -> Mechanism {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build();
    let pool = pool.expect("the system can start two threads");
    let answer: Vec<Traced> = pool.install(|| dicesum_parallel::solve(dice));
    let mut half = Seen::default();
    let products = |entry: &Traced| {
        let pair = |product: &Traced| match product.origin() {
            Origin::Times(left, right) => (half.index(left), half.index(right)),
            _ => unreachable!("an entry of a convolution is a sum of products"),
        };
        let pairs = entry.terms().iter().map(pair).collect();
        Products { ways: entry.ways(), pairs, thread: entry.thread() }
    };
    let entries = answer.iter().map(products).collect();
    Mechanism::Convolution { half: half.ways(), entries }
}

/// No traced number can enter the FFT library, so the spectra are taken from its input and output.
fn transform(dice: Dice) -> Mechanism {
    let length = dice.totals();
    let magnitudes = |row: &[f64]| {
        let magnitude = |frequency: usize| {
            let angle = |k: usize| TAU * (frequency * k) as f64 / length as f64;
            let part = |wave: fn(f64) -> f64| {
                row.iter().enumerate().map(|(k, chance)| chance * wave(angle(k))).sum::<f64>()
            };
            part(f64::cos).hypot(part(f64::sin))
        };
        // The other half mirrors this one.
        (0..=length / 2).map(magnitude).collect()
    };
    let die = dicesum_fft::probabilities(dicesum_calls::dice(1, dice.faces()));
    let probabilities = dicesum_fft::probabilities(dice);
    Mechanism::Transform {
        values: magnitudes(&die),
        powers: magnitudes(&probabilities),
        probabilities,
    }
}

/// The step that makes the middle entry.
fn recurrence(dice: Dice) -> Mechanism {
    fn terms(sum: &Traced, sign: i32, row: &Seen) -> Vec<Term> {
        match sum.origin() {
            Origin::OverWhole(sum, _) => terms(sum, sign, row),
            Origin::Add(sum, more) => [terms(sum, sign, row), terms(more, sign, row)].concat(),
            Origin::Subtract(sum, less) => {
                [terms(sum, sign, row), terms(less, -sign, row)].concat()
            }
            Origin::TimesWhole(entry, factor) => {
                let index =
                    row.find(entry).expect("the recurrence multiplies only its own entries");
                vec![Term { index, factor: sign * *factor as i32 }]
            }
            _ => Vec::new(),
        }
    }
    let row = Seen(dicesum_recurrence::solve(dice));
    let index = (dice.totals() - 1) / 2;
    Mechanism::Recurrence { row: row.ways(), index, terms: terms(&row.0[index], 1, &row) }
}

/// The recurrence's step for the middle entry, as the operations on big integers that it takes, in
/// order. The picture of `tuned` shows these fused into one pass.
fn limbs(dice: Dice) -> Mechanism {
    fn passes(result: &Traced) -> Vec<Pass> {
        let (operands, operation) = match result.origin() {
            Origin::OverWhole(sum, divisor) => (vec![sum], format!("÷ {divisor}")),
            Origin::Add(sum, more) => (vec![sum, more], "+".to_owned()),
            Origin::Subtract(sum, less) => (vec![sum, less], "−".to_owned()),
            Origin::TimesWhole(_, factor) => (vec![], format!("× {factor}")),
            _ => return Vec::new(),
        };
        // The others work in place, on a number that one of these made.
        let allocates = matches!(result.origin(), Origin::TimesWhole(..));
        let last = Pass { operation, words: result.words(), allocates };
        operands.into_iter().flat_map(passes).chain([last]).collect()
    }
    let mut row: Vec<Traced> = dicesum_recurrence::solve(dice);
    let passes = passes(&row[(dice.totals() - 1) / 2]);
    // Each entry holds the one before. Freeing them last to first keeps the stack shallow.
    while row.pop().is_some() {}
    Mechanism::Limbs { passes }
}
