//! What tells one scene from another.

use std::collections::HashMap;

use quarrel::Shape;
use xxhash_rust::xxh3::Xxh3Default;

use crate::Scene;

impl Scene {
    /// Of its text, and of what the files which it names hold. Unlike a world's hash, it
    /// is the same in every release.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3Default::new();
        // The same however a system ends its lines.
        let mut text = Xxh3Default::new();
        self.0.text.trim_end().split('\r').for_each(|piece| text.update(piece.as_bytes()));
        hash.update(&text.digest().to_le_bytes());
        self.0.scripts.iter().for_each(|script| hash.update(script.as_bytes()));
        let mut add = |word: u32| hash.update(&word.to_le_bytes());
        // Many obstacles may share one mesh.
        let mut seen = HashMap::new();
        for collider in self.0.world.colliders() {
            let address = match collider.shape {
                Shape::Mesh(mesh) => mesh.vertices().as_ptr().addr(),
                Shape::Heightfield(ground) => ground.heights().as_ptr().addr(),
                _ => continue,
            };
            let next = seen.len() as u32;
            let number = *seen.entry(address).or_insert(next);
            // The text places all else.
            if let Some(piece) = self.0.levels.piece(collider.id).filter(|it| !it.is_at_origin()) {
                add(number);
                for part in piece.position.to_array().into_iter().chain(piece.rotation.to_array()) {
                    [0, 32].into_iter().for_each(|shift| add((part.to_bits() >> shift) as u32));
                }
            }
            match collider.shape {
                Shape::Mesh(mesh) if number == next => {
                    mesh.vertices().as_flattened().iter().for_each(|part| add(part.to_bits()));
                    mesh.triangles().as_flattened().iter().for_each(|&index| add(index));
                }
                Shape::Heightfield(ground) if number == next => {
                    ground.heights().iter().for_each(|height| add(height.to_bits()));
                }
                _ => {}
            }
        }
        hash.digest()
    }
}
