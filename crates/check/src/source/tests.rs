//! Finding the entry, which needs no toolchain.
