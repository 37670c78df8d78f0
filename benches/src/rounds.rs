//! Takes every sample of the run, in shuffled rounds.
//!
//! A shared machine's speed drifts over seconds and minutes. If one size were timed after another,
//! that drift would show as growth. Here each point's samples are spread over the whole run, and
//! the points that will be divided by each other are sampled within moments of each other, in a
//! new order each round.

use std::collections::BTreeMap;

use dicesum_report::results::Noise;
use dicesum_report::results::Sweep;
use fastrand::Rng;

use crate::job::Job;
use crate::pace::Pace;
use crate::plan::{Plan, Work};
use crate::progress::Progress;
use crate::summary::Summary;
use crate::survey::{Site, Survey};
use crate::{machine, noise};

/// A median of a few samples is in doubt if it is this many times the fastest of them. Most of them
/// may then have fallen in slow moments.
pub(crate) const DOUBTFUL: f64 = 1.1;

/// With this many samples, a median is no longer doubted.
const MANY: usize = 11;

const SEED: u64 = 6;

/// How many times the points in doubt may get two more rounds.
const SECOND_LOOKS: usize = 3;

/// What the rounds found.
pub(crate) struct Sampled {
    /// For each series and each size, the seconds for one call in each sample.
    pub(crate) samples: Vec<Vec<Vec<f64>>>,
    pub(crate) noise: Noise,
}

/// One sample to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Visit {
    series: usize,
    size: usize,
    /// Whether its point would have too few samples without it, however late the run is.
    is_needed: bool,
}

pub(crate) fn run(surveys: &[Survey], pace: &Pace, progress: &Progress) -> Sampled {
    let mut neighbours: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for (series, survey) in surveys.iter().enumerate() {
        let wanted =
            survey.sites.iter().enumerate().map(|(size, it)| (series, size, it.ration.samples));
        neighbours.entry(neighbourhood(survey.job.plan)).or_default().extend(wanted);
    }
    let rounds = schedule(neighbours.into_values().collect(), pace.rounds, pace.fewest_samples);

    let sites = || surveys.iter().flat_map(|survey| &survey.sites);
    let points = sites().count() as f64;
    let analysis = crate::criterion::seconds(pace.quick);
    let deadline = pace.budget.run_seconds + points * pace.asked_seconds - analysis;
    let planned: f64 = sites().map(|site| site.ration.seconds()).sum();
    let (started, mut done) = (progress.elapsed(), 0.0);

    let mut samples: Vec<Vec<Vec<f64>>> =
        surveys.iter().map(|survey| vec![Vec::new(); survey.sites.len()]).collect();
    let mut noise = Noise::default();
    for (round, visits) in rounds.into_iter().enumerate() {
        // How much slower the calls are than the survey made them out to be.
        let lag = (progress.elapsed() - started + 1.0) / (done + 1.0);
        let to_go = lag * (planned - done);
        let is_late = progress.elapsed() + to_go > deadline;
        progress.expect(to_go + analysis);
        progress.round(round, pace.rounds);
        if round % pace.rounds.div_ceil(100) == 0 {
            noise::check(&mut noise, machine::cores());
        }
        for Visit { series, size, is_needed } in visits {
            let (job, site) = (surveys[series].job, &surveys[series].sites[size]);
            done += site.ration.visit_seconds();
            // Quick calls lose nothing by being late, and criterion needs their samples.
            if is_late && !is_needed && site.ration.warm_up_calls == 0 {
                continue;
            }
            samples[series][size].push(sample(job, site, progress));
        }
    }

    look_again(surveys, &mut samples, pace.rounds, deadline, analysis, progress);
    progress.expect(analysis);
    Sampled { samples, noise }
}

/// Takes more `samples` of the points in doubt, quickest first, while there is time before the
/// `deadline`. The `analysis` takes that many seconds afterwards.
fn look_again(
    surveys: &[Survey],
    samples: &mut [Vec<Vec<f64>>],
    rounds: usize,
    deadline: f64,
    analysis: f64,
    progress: &Progress,
) {
    progress.stage("Timing the long calls whose samples disagree");
    let mut random = Rng::with_seed(SEED);
    for _ in 0..SECOND_LOOKS {
        let points = surveys.iter().zip(&mut *samples).flat_map(|(survey, samples)| {
            survey.sites.iter().zip(samples).map(|(site, samples)| (survey.job, site, samples))
        });
        let mut doubted: Vec<_> = points.filter(|point| is_in_doubt(point.2, rounds)).collect();
        doubted.sort_by(|left, right| {
            left.1.ration.call_seconds.total_cmp(&right.1.ration.call_seconds)
        });
        let mut ends_at = progress.elapsed();
        doubted.retain(|(_, site, _)| {
            ends_at += 2.0 * site.ration.visit_seconds();
            ends_at < deadline
        });
        progress.expect(ends_at.min(deadline) - progress.elapsed() + analysis);
        // Two, so that the number of samples stays odd.
        for _ in 0..2 {
            random.shuffle(&mut doubted);
            doubted
                .iter_mut()
                .for_each(|(job, site, samples)| samples.push(sample(job, site, progress)));
        }
    }
}

/// The seconds for one call, after the warm-up.
fn sample(job: &Job, Site { dice, ration, .. }: &Site, progress: &Progress) -> f64 {
    progress.working_on(&job.plan.id(*dice));
    job.warm_memory(*dice);
    job.time(*dice, ration.warm_up_calls);
    job.time(*dice, ration.calls) / ration.calls as f64
}

/// It looks at one point alone, so it cannot favour any ratio. Every sample is kept.
fn is_in_doubt(samples: &[f64], rounds: usize) -> bool {
    let fastest = samples.iter().copied().fold(f64::INFINITY, f64::min);
    samples.len() < MANY
        && samples.len() + 2 <= rounds
        && Summary::of(samples, 0.95).median > DOUBTFUL * fastest
}

/// Series whose times will be divided by each other have the same one: the sizes of a series make
/// its doubling table, and its numbers of threads make its speed-up.
fn neighbourhood(plan: &Plan) -> String {
    match plan.work {
        Work::Row { sweep: Sweep::Threads, algorithm, numbers, .. } => {
            format!("threads/{}/{}", algorithm.name, numbers.name())
        }
        _ => plan.group(),
    }
}

/// The visits of each round. Each point comes as its series, its size and how many samples it wants.
fn schedule(
    neighbourhoods: Vec<Vec<(usize, usize, usize)>>,
    rounds: usize,
    fewest: usize,
) -> Vec<Vec<Visit>> {
    let mut random = Rng::with_seed(SEED);
    let mut by_round = vec![vec![Vec::new(); neighbourhoods.len()]; rounds];
    for (place, points) in neighbourhoods.into_iter().enumerate() {
        // Without it, every long call would fall in the same few rounds.
        let phase = random.usize(..rounds);
        for (series, size, samples) in points {
            let needed: Vec<usize> = spread(fewest, samples, 0).collect();
            for (sample, round) in spread(samples, rounds, phase).enumerate() {
                let is_needed = needed.binary_search(&sample).is_ok();
                by_round[round][place].push(Visit { series, size, is_needed });
            }
        }
    }
    let shuffled = |mut round: Vec<Vec<Visit>>| {
        round.iter_mut().for_each(|neighbours| random.shuffle(neighbours));
        random.shuffle(&mut round);
        round.concat()
    };
    by_round.into_iter().map(shuffled).collect()
}

/// `count` evenly spaced places among `places`, counting round from `first`.
fn spread(count: usize, places: usize, first: usize) -> impl Iterator<Item = usize> {
    (0..count).map(move |index| (first + index * places / count) % places)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten series of eight sizes, whose two largest have few samples.
    fn rounds() -> Vec<Vec<Visit>> {
        let samples = [21, 21, 21, 21, 21, 21, 7, 3];
        let series = |series| (0..8).map(|size| (series, size, samples[size])).collect();
        schedule((0..10).map(series).collect(), 21, 3)
    }

    #[test]
    fn even_a_long_call_is_sampled_in_each_third_of_the_run() {
        let rounds = rounds();
        for series in 0..10 {
            for third in rounds.chunks(7) {
                let visits =
                    third.iter().flatten().filter(|it| (it.series, it.size) == (series, 7));
                assert_eq!(visits.filter(|visit| visit.is_needed).count(), 1);
            }
        }
        assert!(rounds.iter().all(|round| round.len() >= 60));
        assert_eq!(rounds.concat().iter().filter(|visit| visit.is_needed).count(), 3 * 80);
    }

    #[test]
    fn the_order_changes_but_the_sizes_of_a_series_stay_together() {
        let rounds = rounds();
        assert!(
            rounds.iter().all(|round| round.chunk_by(|a, b| a.series == b.series).count() == 10)
        );
        assert!(rounds.iter().any(|round| round[0].series != rounds[0][0].series));
        assert!(rounds.iter().any(|round| round[0].size != rounds[0][0].size));
    }

    #[test]
    fn only_a_median_of_few_samples_that_is_far_from_the_fastest_is_doubted() {
        assert!(is_in_doubt(&[1.0, 2.0, 1.9], 21));
        assert!(!is_in_doubt(&[1.0, 2.0, 1.05], 21));
        assert!(!is_in_doubt(&[[1.0].as_slice(), &[2.0; 10]].concat(), 21));
        // --sample-size is exact.
        assert!(!is_in_doubt(&[[1.0].as_slice(), &[2.0; 9]].concat(), 10));
    }

    #[test]
    fn a_machine_that_drifts_by_a_third_leaves_a_doubling_at_four() {
        let mut samples = vec![vec![Vec::new(); 8]; 10];
        for (moment, visit) in rounds().concat().into_iter().enumerate() {
            let slowness = 1.0 + (moment as f64 / 90.0).sin() / 6.0;
            samples[visit.series][visit.size].push(slowness * 4_f64.powi(visit.size as i32));
        }
        for series in samples {
            let medians: Vec<f64> =
                series[..6].iter().map(|it| Summary::of(it, 0.95).median).collect();
            assert!(medians.windows(2).all(|pair| (pair[1] / pair[0] - 4.0).abs() < 0.06));
        }
    }
}
