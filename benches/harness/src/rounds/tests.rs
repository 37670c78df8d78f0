use dicesum_report::Median;

use super::*;

/// Ten rivals at eight sizes, whose two largest have few samples. Series 10 is the old code of 0.
fn rounds() -> Vec<Vec<Point>> {
    let samples = [21, 21, 21, 21, 21, 21, 7, 3];
    let field = Field::Row(Sweep::Dice, Numbers::Float);
    let point = |series: usize, site: usize| Point {
        series,
        site,
        field,
        size: 1 << site,
        rival: series % 10,
        samples: samples[site],
    };
    let points: Vec<_> = (0..11).flat_map(|one| (0..8).map(move |site| point(one, site))).collect();
    let bare = |round: Vec<(Point, usize)>| round.into_iter().map(|visit| visit.0).collect();
    schedule(&points, 21).into_iter().map(bare).collect()
}

#[test]
fn even_a_long_call_is_spread_over_the_run_and_meets_each_shorter_one() {
    let rounds = rounds();
    let at = |site| -> Vec<usize> {
        (0..21).filter(|&round| rounds[round].iter().any(|it| it.site == site)).collect()
    };
    let (longest, long) = (at(7), at(6));
    assert_eq!((longest.len(), long.len()), (3, 7));
    assert!(longest.windows(2).all(|pair| pair[1] - pair[0] >= 5), "{longest:?}");
    assert!(longest.iter().all(|round| long.contains(round)));
}

#[test]
fn rivals_at_one_size_are_together_and_old_code_is_next_to_new() {
    let (mut old_first, rounds) = (0, rounds());
    for round in &rounds {
        assert!(round.chunk_by(|a, b| a.size == b.size).all(|rivals| rivals.len() == 11));
        let place =
            |series| round.iter().position(|it| (it.series, it.site) == (series, 3)).unwrap();
        assert_eq!(place(0).abs_diff(place(10)), 1);
        old_first += usize::from(place(10) < place(0));
    }
    assert!((10..=11).contains(&old_first));
    assert!(rounds.iter().any(|round| round[0].series != rounds[0][0].series));
    assert!(rounds.iter().any(|round| round[0].size != rounds[0][0].size));
}

#[test]
fn a_machine_that_drifts_by_a_third_leaves_a_doubling_at_four() {
    let mut samples = vec![vec![Vec::new(); 8]; 11];
    for (moment, point) in rounds().concat().into_iter().enumerate() {
        let slowness = 1.0 + (moment as f64 / 90.0).sin() / 6.0;
        samples[point.series][point.site].push(slowness * 4_f64.powi(point.site as i32));
    }
    for series in samples {
        let medians: Vec<f64> = series[..6].iter().map(|it| Median::of(it, 0.95).value).collect();
        assert!(
            medians.windows(2).all(|pair| (pair[1] / pair[0] - 4.0).abs() < 0.3),
            "{medians:?}"
        );
    }
}
