//! Long numbers packed end to end in large blocks of memory.
//!
//! The system maps fresh memory a page at a time, as it is first touched, and for a large table
//! that takes longer than the arithmetic. So a second thread touches blocks ahead of need.

use std::sync::mpsc;

/// Half a megabyte: large enough to be worth passing between threads, and small enough to stay in cache.
const BLOCK_WORDS: usize = 1 << 16;

/// The smallest page of any common system, in words.
const PAGE_WORDS: usize = 512;

/// A list of numbers, each a slice of words.
#[derive(Clone, Debug)]
pub(super) struct Blocks {
    blocks: Vec<Block>,
    /// Where each number ends in its block.
    ends: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Block {
    first_number: usize,
    words: Vec<u64>,
}

impl Blocks {
    /// Keeps the `count` numbers that `produce` pushes, of about `longest` words at most.
    pub(super) fn fill(
        count: usize,
        longest: usize,
        produce: impl FnOnce(&mut dyn FnMut(&[u64])),
    ) -> Self {
        let most_words = count.saturating_mul(longest);
        // Up to one number's room is wasted at the end of a block, so a block holds at least 32.
        let block_words = most_words.min(BLOCK_WORDS.max(32 * longest));
        let mut list = Self { blocks: Vec::new(), ends: Vec::with_capacity(count) };
        if most_words < 4 * block_words || rayon::current_num_threads() == 1 {
            produce(&mut |number| list.push(number, || Vec::with_capacity(block_words)));
            return list;
        }
        std::thread::scope(|scope| {
            let (sender, ready) = mpsc::sync_channel(2);
            scope.spawn(move || while sender.send(touched(block_words)).is_ok() {});
            // If no touched block is ready, allocate one here instead of waiting.
            let next_block =
                || ready.try_recv().unwrap_or_else(|_| Vec::with_capacity(block_words));
            produce(&mut |number| list.push(number, next_block));
        });
        list
    }

    fn push(&mut self, number: &[u64], next_block: impl FnOnce() -> Vec<u64>) {
        let is_full = |block: &Block| block.words.len() + number.len() > block.words.capacity();
        if self.blocks.last().is_none_or(is_full) {
            self.blocks.push(Block { first_number: self.ends.len(), words: next_block() });
        }
        let block = self.blocks.last_mut().expect("there is one now");
        block.words.extend_from_slice(number);
        self.ends.push(block.words.len());
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn get(&self, index: usize) -> &[u64] {
        let block =
            &self.blocks[self.blocks.partition_point(|block| block.first_number <= index) - 1];
        let start = if index == block.first_number { 0 } else { self.ends[index - 1] };
        &block.words[start..self.ends[index]]
    }
}

/// An empty block whose pages are already mapped.
fn touched(words: usize) -> Vec<u64> {
    let mut block = vec![0; words];
    block.iter_mut().step_by(PAGE_WORDS).for_each(|word| *word = 1);
    let mut block = std::hint::black_box(block);
    block.clear();
    block
}
