//! Stored snapshots, recordings and late join.

mod calls;
mod recordings;
mod samples;
mod snapshots;

use quarrel::*;
use quarrel_cross::{Crowd, Dice};

const HEADER: usize = 28;

/// A crowd in 2D or in 3D, after so many ticks.
fn crowd(dimensions: u32, shots: u32, ticks: u32) -> Crowd {
    let def = WorldDef::default().dimensions(dimensions).max_shots(5000);
    let mut crowd = Crowd::new(def, shots).unwrap();
    (0..ticks).for_each(|_| crowd.play_tick().unwrap());
    crowd
}

/// Gives altered bytes the length and the checksum that docs/storage.md describes.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let length = bytes.len();
    bytes[20..HEADER].copy_from_slice(&(length as u64).to_le_bytes());
    let checksum = xxhash_rust::xxh3::xxh3_64(&bytes[..length - 8]);
    bytes[length - 8..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// With one alteration from the byte `first` on, and a checksum that is right.
fn mutated(bytes: &[u8], first: usize, dice: &mut Dice) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let at = dice.between(first as f64, (bytes.len() - 18) as f64) as usize;
    let extreme = dice.pick(&[f64::NAN, f64::INFINITY, -1e300, 3e38, 1e15, 9e10, 1e9, -1.0, 0.0]);
    match dice.pick(&[0, 0, 1, 1, 2, 3, 4]) {
        0 => bytes[at] ^= 1 << dice.between(0.0, 8.0) as u32,
        1 => bytes[at] = dice.pick(&[0, 1, 2, 0x4f, 0x7f, 0x80, 0xff]),
        2 => bytes[at..at + 4].copy_from_slice(&(extreme as f32).to_le_bytes()),
        3 => bytes[at..at + 8].copy_from_slice(&extreme.to_le_bytes()),
        _ => bytes[at..at + dice.pick(&[2, 4, 9])].fill(0xff),
    }
    resealed(bytes)
}

/// `QUARREL_MUTATIONS` asks for a longer search.
fn mutations(usual: u32) -> u32 {
    std::env::var("QUARREL_MUTATIONS").map_or(usual, |count| count.parse().unwrap())
}
