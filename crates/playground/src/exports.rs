//! The module's interface to `page/worker.js`. JSON passes each way through one buffer.
//!
//! Rust counts naming an export or an import as unsafe, so the lint is off here. There is no
//! `unsafe` block: the worker is given the buffer's address, and Rust only ever sees a `Vec`.

#![expect(unsafe_code)]

use std::cell::RefCell;

use crate::Engine;
use crate::host::Host;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static ENGINE: RefCell<Engine> = RefCell::default();
}

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn now() -> f64;
    /// Replaces the order in the buffer by its outcome.
    safe fn run_solution();
}

struct Worker;

impl Host for Worker {
    fn now(&self) -> f64 {
        now()
    }

    fn run_solution(&self, order: &[u8]) -> Vec<u8> {
        BUFFER.set(order.to_vec());
        run_solution();
        BUFFER.take()
    }
}

#[unsafe(no_mangle)]
extern "C" fn buffer_address() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn buffer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn resize_buffer(length: usize) {
    BUFFER.set(vec![0; length]);
}

/// Replaces the request in the buffer by its reply.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    let reply = ENGINE.with_borrow_mut(|engine| engine.reply(&BUFFER.take(), &Worker));
    BUFFER.set(reply.to_string().into_bytes());
}
