//! Names the growth class of a series of measurements.
