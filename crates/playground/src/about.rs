//! The algorithms, the limits and the clock, so that the page states what it really has.

use dicesum::registry::{self, Numbers};
use dicesum_report::embedded::{bytes, seconds, whole};
use serde_json::{Value, json};

use crate::host::Host;
use crate::stopwatch::Stopwatch;
use crate::{ask, race};

pub(crate) fn describe(host: &dyn Host) -> Value {
    let stopwatch = Stopwatch::new(&|| host.now());
    let algorithms = registry::algorithms().iter().map(|algorithm| {
        json!({
            "name": algorithm.name,
            "variant_of": algorithm.variant_of,
            "is_for_floats_only": !algorithm.has_own(Numbers::Exact),
            "idea": algorithm.idea,
            "colour": race::style_of(algorithm).css(),
        })
    });
    json!({
        "algorithms": algorithms.collect::<Vec<_>>(),
        "tick": stopwatch.tick,
        "facts": {
            "tick": seconds(stopwatch.tick),
            "shortest-sample": seconds(stopwatch.shortest_sample()),
            "version": env!("CARGO_PKG_VERSION"),
            "ask-time": seconds(ask::MOST_SECONDS),
            "ask-memory": bytes(ask::MOST_BYTES),
            "chart-totals": whole(ask::MOST_DRAWN as f64),
            "table-totals": whole(ask::MOST_LISTED as f64),
            "race-memory": bytes(race::MOST_BYTES),
        },
    })
}
