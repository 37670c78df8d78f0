//! The charts that the slides ask for. Each is `None` if the run has nothing to draw in it.

use dicesum_growth::Class;

use super::Chapter;
use crate::chart::{Anchor, Axis, Chart, Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::known::{MEMO, NAIVE, RECURRENCE, ROLLING, SADDLE_POINT, WHOLE_TABLE, WINDOW};
use crate::page::gallery::Views;
use crate::page::sections::{faces, race, threads};
use crate::page::study::evidence::{self, Bounds, FASTER, FasterMachine, Prices};
use crate::page::study::{Contest, Count, Rounding, Timing, counted};
use crate::page::words::InWords;
use crate::results::Numbers;
use crate::units::superscript;

impl Chapter<'_> {
    fn figure(&self, name: &str, chart: &Chart) -> Option<Figure> {
        self.gallery.add(&format!("lesson-{name}"), chart)
    }

    /// The float times of the chapter's algorithm, in front of those of some `earlier` ones.
    pub(super) fn times(&self, earlier: &[&str]) -> Option<Figure> {
        let own = self.study.in_floats(self.name)?;
        let behind = earlier.iter().filter_map(|it| Some(self.study.in_floats(it)?.line().faint()));
        let title = format!("The time of {}", self.name);
        self.figure(self.name, &Chart::of_times(&title, behind.chain([own.line()])))
    }

    pub(super) fn times_by_faces(&self) -> Option<Figure> {
        self.figure(self.name, &faces::chart(self.study, &[ROLLING, WINDOW], Numbers::Float))
    }

    pub(super) fn faster_machine(&self, machine: &FasterMachine) -> Option<Figure> {
        let FasterMachine { timing, last } = *machine;
        let measured = timing.series.points.iter().map(|point| (point.n as f64, point.seconds));
        let beyond = (last.n + 1..=machine.reach()).map(|n| (n as f64, machine.seconds(n as f64)));
        let faster = measured.chain(beyond).map(|(n, seconds)| (n, seconds / FASTER));
        let same_time = [1, machine.reach() + 1].map(|n| (n as f64, last.seconds));
        let lines = [
            timing.line(),
            Line::curve("imagined", Style::GUIDE, faster),
            Line::curve("same time", Style::INK.faint(), same_time).labelled_at(Anchor::Along(0.0)),
        ];
        let title = format!("naive here, and {} times as fast", FASTER.whole());
        let chart = Chart { x: Axis::dice().made_linear(), ..Chart::of_times(&title, lines) };
        self.figure("faster-machine", &chart)
    }

    /// The first three algorithms on linear axes, and then on logarithmic ones.
    pub(super) fn both_axes(&self) -> Views {
        let so_far = [NAIVE, MEMO, ROLLING].map(|it| self.study.in_floats(it));
        let lines = so_far.into_iter().flatten().map(Timing::line);
        let log_log = Chart::of_times("The same times, on log-log axes", lines);
        let title = "Our three programs, on linear axes".to_owned();
        let linear = Chart { title, ..log_log.clone().made_linear() };
        let view = |(axes, chart): (&str, Chart)| {
            Some((axes.to_owned(), self.figure(&format!("{axes}-axes"), &chart)?))
        };
        let figures = [("linear", linear), ("log-log", log_log)].into_iter().filter_map(view);
        Views { switches: "Axes", figures: figures.collect() }
    }

    /// The counts of a linear algorithm, without its name.
    pub(super) fn mystery(&self) -> Option<Figure> {
        let timing = evidence::in_class(self.study, RECURRENCE, Class::Linear)?;
        let line = Line::new("?", Style::INK, Count::Operations.along(timing.series));
        let title = "The work of one algorithm";
        self.figure("mystery", &Chart::against_dice(title, "operations", Unit::Number, vec![line]))
    }

    /// Quadratic times between two powers of *n*, which meet their `bounds` at one die.
    pub(super) fn between(&self, bounds: &Bounds, floor: i32, ceiling: i32) -> Option<Figure> {
        let timing = bounds.timing;
        let ends = [timing.series.points[0].n as f64, timing.last().n as f64];
        let bound = |sign: &str, factor: f64, power: i32| {
            let raised = if power == 1 { String::new() } else { superscript(power.into()) };
            let points = ends.map(|n| (n, factor * n.powi(power)));
            Line::curve(format!("{sign}(n{raised})"), Style::GUIDE, points)
        };
        let lines =
            [bound("Ω", bounds.below, floor), bound("O", bounds.above, ceiling), timing.line()];
        let (name, title) = match floor == ceiling {
            true => ("tight-bounds", "A ceiling and a floor of one slope"),
            false => ("loose-bounds", "A steeper ceiling, and a flatter floor"),
        };
        self.figure(name, &Chart::of_times(title, lines).without_slopes())
    }

    pub(super) fn threads(&self, contest: &Contest) -> Option<Figure> {
        let chart = threads::speed_ups(std::slice::from_ref(contest), Numbers::Float);
        self.figure("threads", &Chart { title: "The speed-up from threads".to_owned(), ..chart })
    }

    /// What a method gave for each total, beside the truth.
    pub(super) fn answers(&self, method: &Rounding) -> Option<Figure> {
        let dots = |label, style, sign: f64, along| {
            let sizes = method.entries().map(|entry| (entry.total, sign * entry.given));
            let line = Line::new(label, style, sizes.filter(|&(_, size)| size > 0.0));
            line.shaped(Shape::Dots).labelled_at(Anchor::Along(along))
        };
        let truth: Vec<_> = method.entries().map(|entry| (entry.total, entry.truth)).collect();
        let noise = method.noise_floor().map(|floor| {
            let label = format!("noise: {}", floor.digits(2));
            Line::level(&label, floor, truth.iter().map(|it| it.0)).labelled_at(Anchor::Along(0.0))
        });
        let lines = [
            Line::curve("the truth", Style::INK, truth).labelled_at(Anchor::Along(0.08)),
            dots("positive", method.name.style, 1.0, 0.6),
            dots("negative", Style::contrasting(4), -1.0, 0.9),
        ];
        let chart = Chart {
            title: format!("What {} answers for {}", method.name.text, method.question.n.dice()),
            x: Axis::totals(),
            y: Axis::log("size of the probability", Unit::Number).ending_at(1e3),
            lines: lines.into_iter().chain(noise).collect(),
        };
        self.figure("noise-floor", &chart)
    }

    /// The exact DP's additions, and the words in them.
    pub(super) fn words(&self) -> Option<Figure> {
        let rolling = self.study.timing(ROLLING, Numbers::Exact)?;
        let lines = vec![
            Line::new("additions", Style::INK, Count::Operations.along(rolling.series)),
            Line::new("words", rolling.name.style, Count::Words.along(rolling.series)),
        ];
        let title = "rolling in exact numbers, counted two ways";
        self.figure("words", &Chart::against_dice(title, "count", Unit::Number, lines))
    }

    pub(super) fn prices(&self, &Prices { timing, account, .. }: &Prices) -> Option<Figure> {
        let part = |label: &str, index: usize| {
            let points = counted(timing.series)
                .map(|(point, count)| (point.n as f64, account.parts(count)[index]));
            Line::curve(label, Style::contrasting(index).dashed(), points)
        };
        let timed = Line { label: "timed".to_owned(), ..timing.line() };
        let mut lines = [part("additions", 0), part("words", 1), timed];
        for line in &mut lines {
            line.points.retain(|point| point.x >= (account.from_n / 4) as f64);
        }
        let title = "Where the time of exact rolling goes (dashed: fitted)";
        self.figure("prices", &Chart::of_times(title, lines))
    }

    /// The time for one rare total, by the saddle point and from the whole row.
    pub(super) fn one_total_times(&self) -> Option<Figure> {
        let mut chart = race::times(&self.study.results.one_total, race::TAIL);
        chart.lines.retain(|line| [WHOLE_TABLE, SADDLE_POINT].contains(&line.label.as_str()));
        self.figure("one-total-time", &chart)
    }

    pub(super) fn one_total_errors(&self) -> Option<Figure> {
        self.figure("one-total-error", &race::errors(&self.study.results.one_total, race::TAIL))
    }
}
