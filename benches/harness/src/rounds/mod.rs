//! Takes every sample of the run, in rounds.
//!
//! A shared machine's speed drifts over seconds and minutes. If one size were timed after another,
//! that drift would show as growth, and between two algorithms as a lead. So each round goes through
//! the sizes in order, up or down, and at each size it samples all the rivals, in a new order. The
//! old and the new code of one algorithm are side by side. Any two times that will be divided are
//! then taken within moments of each other, and each point's samples are spread over the whole run.

use std::time::Duration;

use dicesum::registry::Numbers;
use dicesum_calls::race::Place;
use dicesum_calls::{Job, Work, noise};
use dicesum_report::results::{Noise, Sweep};
use fastrand::Rng;

use crate::pace::{Pace, Ration};
use crate::progress::Progress;
use crate::survey::Survey;
use crate::worker::{Request, Workers};
use crate::{Error, machine};

const SEED: u64 = 6;

/// A group of series whose times are compared with each other, and so are taken together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Row(Sweep, Numbers),
    OneTotal(Place),
}

/// One point, as the schedule sees it.
#[derive(Clone, Copy, Debug)]
struct Point {
    /// Where it is among the surveys and their sites.
    series: usize,
    site: usize,
    field: Field,
    size: usize,
    /// The index of its series. For old code it is that of the new, so that the two sort together.
    rival: usize,
    samples: usize,
}

/// Fills in the `samples` of every site, and returns how steady the machine was. The rest of the
/// run needs `reserved` seconds afterwards.
pub(crate) fn run(
    surveys: &mut [Survey],
    reserved: f64,
    pace: &Pace,
    progress: &Progress,
) -> Result<Noise, Error> {
    let points = points(surveys);
    let deadline = pace.budget.run_seconds + points.len() as f64 * pace.asked_seconds - reserved;
    let planned: f64 = surveys.iter().flat_map(|it| &it.sites).map(|it| it.ration.seconds()).sum();
    let (started, mut done) = (progress.elapsed(), 0.0);
    let mut noise = Noise::default();
    for (round, visits) in schedule(&points, pace.rounds).into_iter().enumerate() {
        // How much slower the calls are than the survey made them out to be. The extra second on
        // each side makes it 1 at the start.
        let lag = (progress.elapsed() - started + 1.0) / (done + 1.0);
        let to_go = lag * (planned - done);
        let is_late = progress.elapsed() + to_go > deadline;
        progress.expect(to_go + reserved);
        progress.round(round, pace.rounds);
        if round % pace.rounds.div_ceil(100) == 0 {
            noise::check(&mut noise, machine::cores());
        }
        // Two processes of one build can differ in speed by a few percent for as long as they live,
        // by where their memory lies and which core they are on. So each round starts new ones.
        let mut workers = Workers::default();
        for (point, turn) in visits {
            let Survey { plan, build, ref mut sites, .. } = surveys[point.series];
            let site = &mut sites[point.site];
            let Ration { warm_up_calls, calls, .. } = site.ration;
            done += site.ration.visit_seconds();
            // A late run skips the spare samples of long calls, which are those with no warm-up.
            if is_late && turn >= pace.fewest_samples && warm_up_calls == 0 {
                continue;
            }
            let (id, job) = (plan.id(site.dice), Job::new(plan.work, site.dice));
            progress.working_on(&id);
            let request = Request::Time { job, bytes: site.probe.peak_bytes, warm_up_calls, calls };
            let seconds = workers.ask(build, request, Duration::MAX);
            site.samples[round] = Some(seconds.map_err(|cause| Error::NoAnswer { id, cause })?);
        }
    }
    progress.expect(reserved);
    Ok(noise)
}

fn points(surveys: &[Survey]) -> Vec<Point> {
    let mut points = Vec::new();
    for (series, Survey { plan, sites, .. }) in surveys.iter().enumerate() {
        let field = match plan.work {
            Work::Row { sweep, numbers, .. } => Field::Row(sweep, numbers),
            Work::OneTotal { place, .. } => Field::OneTotal(place),
        };
        let rival = surveys.iter().take_while(|other| !std::ptr::eq(other.plan, *plan)).count();
        points.extend(sites.iter().enumerate().map(|(site, it)| Point {
            series,
            site,
            field,
            size: plan.parameter(it.dice),
            rival,
            samples: it.ration.samples,
        }));
    }
    points
}

/// The points of each round in order, each with the [turn](turns) that the round has in its field.
fn schedule(points: &[Point], rounds: usize) -> Vec<Vec<(Point, usize)>> {
    let mut random = Rng::with_seed(SEED);
    // Each field starts at another round, or every long call would fall in the same few.
    let mut fields: Vec<(Field, usize)> = Vec::new();
    for point in points {
        if fields.iter().all(|field| field.0 != point.field) {
            fields.push((point.field, random.usize(..rounds)));
        }
    }
    let turns = turns(rounds);
    let mut order: Vec<usize> = (0..=points.iter().map(|it| it.rival).max().unwrap_or(0)).collect();
    let round = |round: usize| {
        let mut visits = Vec::new();
        random.shuffle(&mut fields);
        for &(field, phase) in &fields {
            let turn = turns[(round + phase) % rounds];
            let is_due = |point: &&Point| point.field == field && turn < point.samples;
            let mut due: Vec<Point> = points.iter().filter(is_due).copied().collect();
            random.shuffle(&mut order);
            // The old code goes first in every second round.
            due.sort_by_key(|it| {
                (it.size, order[it.rival], (it.series == it.rival) == turn.is_multiple_of(2))
            });
            if random.bool() {
                due.sort_by_key(|point| std::cmp::Reverse(point.size));
            }
            visits.extend(due.into_iter().map(|point| (point, turn)));
        }
        visits
    };
    (0..rounds).map(round).collect()
}

/// Ranks the rounds, for the points that are sampled in only some. A round's rank is its turn.
///
/// A point with *k* samples takes the rounds whose turn is below *k*, so it shares all of its
/// rounds with any point that has more. Steps of the golden ratio round a circle keep those rounds
/// evenly spread, for every *k*.
fn turns(rounds: usize) -> Vec<usize> {
    let place = |round: usize| (round as f64 * (1.0 + 5_f64.sqrt()) / 2.0).fract();
    let mut by_place: Vec<usize> = (0..rounds).collect();
    by_place.sort_by(|&left, &right| place(left).total_cmp(&place(right)));
    let mut turns = vec![0; rounds];
    by_place.into_iter().enumerate().for_each(|(turn, round)| turns[round] = turn);
    turns
}

#[cfg(test)]
mod tests;
