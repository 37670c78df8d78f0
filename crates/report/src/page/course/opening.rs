//! The first screen: the problem, the main chart, and what it shows.

use askama::Template;

use crate::chart::{Axis, Chart, Layout, Unit};
use crate::page::gallery::{Gallery, Views};
use crate::page::study::Noise;
use crate::page::study::{Study, TUNED, Timing, against_dice};
use crate::page::words::{InWords, kind};
use crate::results::{Algorithm, Numbers, Run, RunKind};

/// The semi-log chart ends here, a little past the reach of any exponential algorithm.
const SEMI_LOG_DICE: f64 = 32.0;

#[derive(Template)]
#[template(path = "course/opening.html")]
pub(in crate::page) struct Opening<'a> {
    run: &'a Run,
    noise: Noise,
    chart: Views,
    /// The lines of the chart, from which the page's script draws its other views.
    timings: Vec<&'a Timing<'a>>,
    /// The faces of the dice that were timed, or 0 if none were.
    faces: u64,
    /// Whether the run was filtered, so that its page has no course.
    is_experiment: bool,
    /// How many algorithms are on the chart.
    algorithms: usize,
    /// The algorithm that stopped at the fewest dice, if another got further.
    shortest: Option<&'a Timing<'a>>,
    /// For each kind of number, the course's algorithm that was fastest at the most dice.
    furthest: Vec<&'a Timing<'a>>,
    /// The registry's remarks, which explain jumps in some of the lines.
    remarks: Vec<(&'a Timing<'a>, &'a str)>,
}

impl<'a> Opening<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, gallery: &mut Gallery) -> Self {
        let timings: Vec<_> = study.kinds().flat_map(|kind| study.main_timings(kind)).collect();
        let faces = study.timings.first().map_or(0, |timing| timing.last().faces);
        let mut figures = Vec::new();
        for numbers in study.kinds() {
            let lines = study.main_timings(numbers).map(Timing::line).collect();
            let title = format!("Time for every total, with {}", kind(&numbers));
            let mut log_log = against_dice(title, "time", Unit::Seconds, lines);
            let dice = dice_axis(faces);
            log_log.x = Axis::size(&dice);
            let mut semi_log = log_log.clone();
            semi_log.title = format!("The first few dice, with {}", kind(&numbers));
            semi_log.x = Axis::linear(dice, Unit::Whole).starting_at(0.0);
            let mut linear = Chart { x: semi_log.x.clone(), ..log_log.clone() };
            linear.y = Axis::linear("time", Unit::Seconds).starting_at(0.0);
            if study.main_timings(numbers).any(|timing| timing.series.points[0].n < 16) {
                semi_log.x = semi_log.x.ending_at(SEMI_LOG_DICE);
            }
            let scales = [
                ("log-log", "", log_log),
                ("semi-log", "-semi-log", semi_log),
                ("linear", "-linear", linear),
            ];
            for (scale, suffix, chart) in scales {
                let file = format!("time-{}{suffix}", numbers.name());
                let figure = gallery.add(&file, &chart, Layout::WIDE);
                figures
                    .extend(figure.map(|figure| (format!("{}|{scale}", numbers.name()), figure)));
            }
        }

        let progress = |a: &&Timing, b: &&Timing| {
            a.last().n.cmp(&b.last().n).then(b.last().seconds.total_cmp(&a.last().seconds))
        };
        let furthest = |numbers: Numbers| {
            study
                .main_timings(numbers)
                .filter(|it| it.name.text != TUNED || study.is_filtered())
                .max_by(progress)
        };
        let furthest: Vec<&Timing> = study.kinds().filter_map(furthest).collect();
        let shortest = furthest.first().and_then(|best| {
            let others = study.main_timings(best.series.numbers);
            others.filter(|other| other.last().n < best.last().n).min_by(progress)
        });
        let is_timed = |one: &&Algorithm| timings.iter().any(|timing| timing.name.text == one.name);
        Self {
            run: &study.results.run,
            noise: Noise::new(study.results),
            chart: Views { switches: "Kind of number|Scale", figures },
            algorithms: study.results.algorithms.iter().filter(is_timed).count(),
            timings,
            faces,
            is_experiment: study.is_filtered(),
            shortest,
            furthest,
            remarks: study
                .main_timings(Numbers::Float)
                .filter_map(|it| Some((it, it.jump.and(it.remark())?)))
                .collect(),
        }
    }
}

fn dice_axis(faces: u64) -> String {
    format!("number of {faces}-faced dice, n")
}
