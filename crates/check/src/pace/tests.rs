//! The rule, on made-up times.
