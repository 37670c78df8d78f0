//! Runs the registry under criterion and writes the report.
