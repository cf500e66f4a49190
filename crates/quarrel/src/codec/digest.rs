//! A 64-bit hash of plain data that is the same on every platform.

use xxhash_rust::xxh3::Xxh3Default;

use super::{Stored, Writer};

#[cfg(target_endian = "big")]
compile_error!("columns are hashed as little-endian bytes");

/// The hasher is slow to take a few bytes at a time, so about so many gather first.
const BATCH: usize = 1024;

#[derive(Default)]
pub(crate) struct Digest {
    hasher: Xxh3Default,
    waiting: Writer,
}

impl Digest {
    /// Hashes the value's stored form. That drops trailing zeros, so an option which a later release
    /// adds leaves the hash alone until a game uses it.
    pub(crate) fn value(&mut self, value: &impl Stored) {
        value.put(&mut self.waiting);
        if self.waiting.bytes.len() >= BATCH {
            self.flush();
        }
    }

    /// The fast way for long columns.
    pub(crate) fn numbers<T: bytemuck::Pod>(&mut self, numbers: &[T]) {
        self.value(&numbers.len());
        self.flush();
        self.hasher.update(bytemuck::cast_slice(numbers));
    }

    fn flush(&mut self) {
        self.hasher.update(&self.waiting.bytes);
        self.waiting.clear_bytes();
    }

    pub(crate) fn finish(mut self) -> u64 {
        self.flush();
        for (&(sort, content), &place) in &self.waiting.places {
            self.hasher.update(bytemuck::bytes_of(&[sort.into(), content, place as u64]));
        }
        self.hasher.digest()
    }
}
