//! A recursion's calls, one at a time: as a tree, and with a cache, which folds it into a graph.

use std::collections::BTreeMap;

use super::canvas::{Canvas, Columns, Paint, Picture, WIDTH};
use super::words::{counted, dice};
use crate::results::{Call, Trace};
use crate::svg::{INK, MUTED, Pixel};

const LEFT: f64 = 66.0;
const LEVEL: f64 = 88.0;
const RADIUS: f64 = 17.0;

/// A number of dice and a total.
type Question = (u32, u32);

/// One call being made.
struct Visit {
    call: usize,
    caller: Option<usize>,
    /// Whether its answer is in the cache already.
    cached: bool,
    /// The step at which its answer is known.
    answered: usize,
}

/// The calls, and where each is drawn.
struct Layout<'a> {
    calls: &'a [Call],
    across: Vec<f64>,
    /// The questions that come up more than once.
    repeated: Vec<Question>,
}

pub(super) fn tree(trace: &Trace, calls: &[Call]) -> Picture {
    let columns = Columns::new(LEFT, calls.iter().filter(|call| call.asks.is_empty()).count());
    let (mut across, mut leaves) = (Vec::<f64>::new(), 0);
    for call in calls {
        if call.asks.is_empty() {
            across.push(columns.centre(leaves));
            leaves += 1;
        } else {
            let below: f64 = call.asks.iter().map(|&asked| across[asked]).sum();
            across.push(below / call.asks.len() as f64);
        }
    }
    let (layout, visits) = (Layout::new(calls, across), visits(calls));
    let (mut canvas, bottom) = layout.draw(&visits);

    let mut asked = Vec::new();
    for (step, visit) in visits.iter().enumerate() {
        let question = layout.question(visit.call);
        let mut caption = layout.describe(visit);
        if asked.contains(&question) {
            caption += " We asked that before, and kept no answer.";
        } else {
            asked.push(question);
        }
        let made = counted(step + 1, "call", "calls");
        let different = counted(asked.len(), "question", "different questions");
        canvas.frame(&caption, step + 1 == visits.len(), |canvas| {
            layout.ring(canvas, visit);
            canvas.summary(bottom + 44.0, format!("{made}, for {different}"));
        });
    }
    let total = calls[calls.len() - 1].total;
    let title = format!("In how many ways can {}d{} total {total}?", trace.n, trace.faces);
    let caption = "A circle shows the total that its dice must make, and leads to the questions that \
                   answer it. A colour marks a question that repeats. Impossible totals are left out.";
    canvas.finish(bottom + 64.0, "call-tree", title, caption)
}

pub(super) fn graph(calls: &[Call]) -> Picture {
    let place_in_level = |(index, call): (usize, &Call)| {
        let in_level =
            |calls: &[Call]| calls.iter().filter(|other| other.dice == call.dice).count();
        let share = (in_level(&calls[..index]) as f64 + 0.5) / in_level(calls) as f64;
        LEFT - 26.0 + share * (WIDTH - LEFT - 4.0)
    };
    let layout = Layout::new(calls, calls.iter().enumerate().map(place_in_level).collect());
    let visits = visits(calls);
    let (mut canvas, bottom) = layout.draw(&visits);

    let ways = |visit: &Visit| counted(calls[visit.call].ways as usize, "way", "ways");
    for visit in visits.iter().filter(|visit| !visit.cached) {
        let (x, y) = layout.place(visit.call);
        canvas.since(visit.answered, |canvas| canvas.note_from((x + RADIUS + 3.0, y), ways(visit)));
    }
    let mut hits = 0;
    for (step, visit) in visits.iter().enumerate() {
        hits += usize::from(visit.cached);
        let outcome = if visit.cached {
            format!("The cache has the answer: {}.", ways(visit))
        } else {
            "That is new: work it out, and keep it.".to_owned()
        };
        let caption = format!("{} {outcome}", layout.describe(visit));
        let summary = format!("{} worked out, {hits} read from the cache", step + 1 - hits);
        canvas.frame(&caption, step + 1 == visits.len(), |canvas| {
            layout.ring(canvas, visit);
            canvas.summary(bottom + 44.0, summary);
        });
    }
    let caption = "Each question is now drawn once, however many lines lead to it. Beside it is the \
                   answer that the cache keeps.";
    canvas.finish(bottom + 64.0, "call-graph", "The same calls, with a cache", caption)
}

/// The calls in the order in which they are made.
fn visits(calls: &[Call]) -> Vec<Visit> {
    fn visit(calls: &[Call], call: usize, caller: Option<usize>, all: &mut Vec<Visit>) {
        let (step, cached) = (all.len(), all.iter().any(|earlier| earlier.call == call));
        all.push(Visit { call, caller, cached, answered: step });
        for &asked in calls[call].asks.iter().filter(|_| !cached) {
            visit(calls, asked, Some(call), all);
        }
        all[step].answered = all.len() - 1;
    }
    let mut all = Vec::new();
    visit(calls, calls.len() - 1, None, &mut all);
    all
}

impl<'a> Layout<'a> {
    fn new(calls: &'a [Call], across: Vec<f64>) -> Self {
        let mut times = BTreeMap::<Question, usize>::new();
        for &asked in calls.iter().flat_map(|call| &call.asks) {
            *times.entry((calls[asked].dice, calls[asked].total)).or_default() += 1;
        }
        let repeated = times.into_iter().filter(|&(_, times)| times > 1);
        Self { calls, across, repeated: repeated.map(|(question, _)| question).collect() }
    }

    fn question(&self, call: usize) -> Question {
        (self.calls[call].dice, self.calls[call].total)
    }

    fn describe(&self, visit: &Visit) -> String {
        let (count, total) = self.question(visit.call);
        let question = format!("In how many ways can {} total {total}?", dice(count as usize));
        let Some(caller) = visit.caller.map(|caller| &self.calls[caller]) else {
            return question;
        };
        let (face, whole) = (caller.total.abs_diff(total), caller.total);
        format!("To make {whole}, say one die shows {face}. {question}")
    }

    fn height(&self, dice: u32) -> f64 {
        let top = self.calls.iter().map(|call| call.dice).max().unwrap_or(dice);
        RADIUS + 10.0 + f64::from(top - dice) * LEVEL
    }

    fn place(&self, call: usize) -> Pixel {
        (self.across[call], self.height(self.calls[call].dice))
    }

    /// The line from its caller.
    fn edge(&self, visit: &Visit) -> Option<[Pixel; 2]> {
        let ((from_x, from_y), (x, y)) = (self.place(visit.caller?), self.place(visit.call));
        Some([(from_x, from_y + RADIUS), (x, y - RADIUS)])
    }

    fn node(&self, canvas: &mut Canvas, call: usize, look: fn(Paint) -> Paint) {
        let group = self.repeated.iter().position(|&question| question == self.question(call));
        canvas.circle(self.place(call), RADIUS, look(group.map_or(Paint::PLAIN, Paint::of_group)));
        canvas.text(self.place(call), self.calls[call].total);
    }

    /// Marks the call that a step is about.
    fn ring(&self, canvas: &mut Canvas, visit: &Visit) {
        if let Some(edge) = self.edge(visit) {
            canvas.stroke(&edge, INK, 3.5);
        }
        self.node(canvas, visit.call, Paint::ringed);
    }

    /// Draws each call from its own step on, and returns the height of the lowest.
    fn draw(&self, visits: &[Visit]) -> (Canvas, f64) {
        let mut canvas = Canvas::default();
        for (step, visit) in visits.iter().enumerate() {
            canvas.since(step, |canvas| {
                if let Some(edge) = self.edge(visit) {
                    canvas.line(&edge, MUTED);
                }
                if !visit.cached {
                    self.node(canvas, visit.call, |paint| paint);
                }
            });
        }
        let mut levels: Vec<u32> = self.calls.iter().map(|call| call.dice).collect();
        levels.sort_unstable();
        levels.dedup();
        for &level in &levels {
            canvas.label(self.height(level), dice(level as usize));
        }
        (canvas, self.height(levels[0]))
    }
}
