//! Exact numbers, where an addition does not cost 1.

use askama::Template;
use dicesum_growth::Class;

use super::lesson::figure;
use crate::chart::{Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::{Gallery, Picture};
use crate::page::study::evidence::{Count, Doubling};
use crate::page::study::{
    Account, Known, Name, Study, Sweep, TUNED, Takeover, Timing, against_dice, counted,
};
use crate::page::words::{self, InWords};
use crate::pictures::costs;
use crate::results::{Algorithm, BreakingPoint, Numbers};

#[derive(Template)]
#[template(path = "course/exact.html")]
pub(super) struct Exact<'a> {
    /// The DP's additions, and the words in them.
    counts: Option<Figure>,
    /// The last doubling of the dice, if it makes 4 times the additions and 8 times the words.
    doubling: Option<Doubling<'a>>,
    /// The time's ratio at a smaller doubling, if that is nearer to quadratic than to cubic.
    earlier: Option<f64>,
    cost: Picture,
    prices: Option<Prices>,
    lessons: Vec<(Name<'a>, &'a Algorithm)>,
    /// The number of dice at which 64-bit counts overflow.
    overflow: Option<&'a BreakingPoint>,
}

impl<'a> Exact<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery) -> Self {
        let rolling = study.timing(Known::Rolling.name(), Numbers::Exact);
        let counts = rolling.and_then(|rolling| {
            let lines = vec![
                Line::new("additions", Style::INK, Count::Operations.along(rolling.series)),
                Line::new("words", rolling.name.style, Count::Words.along(rolling.series)),
            ];
            let title = "rolling in exact numbers, counted two ways".to_owned();
            figure(gallery, "words", &against_dice(title, "count", Unit::Number, lines))
        });
        let additions =
            rolling.and_then(|it| Doubling::last(it.series, Sweep::Dice, Count::Operations));
        let words = rolling.and_then(|rolling| Doubling::showing(rolling, Class::Cubic));
        let lessons = study.lessons().filter(|algorithm| algorithm.name != TUNED);
        Self {
            counts,
            doubling: additions.and_then(|work| work.by(4.0)).and(words),
            prices: rolling.and_then(|rolling| Prices::new(rolling, gallery)),
            earlier: rolling
                .and_then(|it| Some(it.table.iter().rev().nth(2)?.ratio()))
                .filter(|&ratio| ratio < 6.0),
            cost: gallery.picture("cost-exact", costs::digits()),
            lessons: lessons.map(|algorithm| (study.name(&algorithm.name), algorithm)).collect(),
            overflow: study.results.breaking_points.iter().find(|point| point.name == "i64-ways"),
        }
    }
}

/// What the exact DP pays for an addition and for a word, if that accounts for its times.
struct Prices {
    account: Account,
    takeover: Takeover,
    chart: Option<Figure>,
}

impl Prices {
    fn new(timing: &Timing, gallery: &mut Gallery) -> Option<Self> {
        let account = timing.account.filter(|account| account.per_operation > 0.0)?;
        let takeover = account.takeover(timing.series)?;
        let is_shown = |n: f64| n >= (account.from_n / 4) as f64;
        let part = |label: &str, index: usize| {
            let points = counted(timing.series)
                .map(|(point, count)| (point.n as f64, account.parts(count)[index]))
                .filter(|&(n, _)| is_shown(n));
            Line::new(label, Style::contrasting(index).dashed(), points).shaped(Shape::Curve)
        };
        let mut timed = Line { label: "timed".to_owned(), ..timing.line() };
        timed.points.retain(|point| is_shown(point.x));
        let lines = vec![part("additions", 0), part("words", 1), timed];
        let title = "Where the time of exact rolling goes (dashed: fitted)".to_owned();
        let chart = figure(gallery, "prices", &against_dice(title, "time", Unit::Seconds, lines));
        Some(Self { account, takeover, chart })
    }
}
