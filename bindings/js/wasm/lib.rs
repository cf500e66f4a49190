//! The WebAssembly half of the npm package `quarrel`: it turns JavaScript values into the engine's,
//! and back. The classes and types that a game sees are in `../src`.

#![expect(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]
#![cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "and only to WebAssembly"))]

mod aiming;
mod colliders;
mod crowds;
mod effects;
mod emitters;
mod failure;
mod fields;
mod formulas;
mod generated;
mod ids;
mod input;
mod kinds;
mod objects;
mod output;
mod packing;
mod rounds;
mod shots;
mod steering;
mod storage;
mod tape;
mod world;
