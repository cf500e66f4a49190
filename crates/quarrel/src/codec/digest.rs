//! A 64-bit hash of plain data that is the same on every platform.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

use super::{Stored, Writer};
use crate::math::mix;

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

    /// The hash of a value's stored form by itself. This only lends its memory, and must be empty.
    pub(crate) fn alone(&mut self, value: &impl Stored) -> u64 {
        value.put(&mut self.waiting);
        let geometry = std::mem::take(&mut self.waiting.places).into_keys();
        let seed = geometry.fold(0, |seed, (sort, content)| mix(seed ^ content) ^ u64::from(sort));
        let hash = xxh3_64_with_seed(&self.waiting.bytes, seed);
        self.waiting.clear_bytes();
        self.waiting.geometry.clear();
        hash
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
