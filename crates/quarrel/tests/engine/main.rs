//! The engine through its public API. Expected values come from mathematics or from RK4.

#[macro_use]
mod range;

mod absorbing;
mod aim;
mod aim_characters;
mod aim_clear;
mod aim_level;
mod aim_random;
mod bad_input;
mod batches;
mod casts;
mod characters;
mod contacts;
mod curves;
mod determinism;
mod drawing;
mod emitters;
mod extremes;
mod far_meshes;
mod flight;
mod formulas;
mod game;
mod hits;
mod late;
mod layers;
mod materials;
mod netcode;
mod owners;
mod prediction;
mod regions;
mod releases;
mod responses;
mod rooms;
mod searches;
mod shots;
mod sleep;
mod steering;
mod storage;
mod substeps;
mod surfaces;
mod terrain;
mod tiles;
mod tuning;
mod waypoints;
