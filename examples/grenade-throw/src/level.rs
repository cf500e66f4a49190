//! A walled yard, as one mesh. The floor is the x–z plane, and y is up.

use quarrel::{Mesh, Result};

/// The least and the greatest corner of a box.
pub(crate) type Block = [[f64; 3]; 2];

pub(crate) const HAND: [f64; 3] = [2.5, 1.5, 6.5];
/// Where the guards stand, as `[x, z]`.
pub(crate) const POSTS: [[f64; 2]; 3] = [[10.5, 11.5], [17.5, 6.5], [22.5, 2.5]];

const FLOOR: Block = [[0.0, -1.0, 0.0], [26.0, 0.0, 14.0]];
pub(crate) const WALLS: [Block; 4] = [
    [[0.0, 0.0, 0.0], [26.0, 6.0, 1.0]],
    [[0.0, 0.0, 13.0], [26.0, 6.0, 14.0]],
    [[0.0, 0.0, 1.0], [1.0, 6.0, 13.0]],
    [[25.0, 0.0, 1.0], [26.0, 6.0, 13.0]],
];
/// A shelter's roof and its front, which only a bank shot gets round; then two low walls.
pub(crate) const COVER: [Block; 4] = [
    [[13.0, 3.0, 5.0], [19.0, 3.3, 8.0]],
    [[12.0, 0.0, 5.0], [13.0, 3.3, 8.0]],
    [[8.0, 0.0, 9.0], [9.0, 2.0, 13.0]],
    [[20.0, 0.0, 1.0], [21.0, 2.0, 4.0]],
];

pub(crate) fn mesh() -> Result<Mesh> {
    // Bits 0, 1 and 2 of a corner's number choose its x, y and z.
    const SIDES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for block in [FLOOR].iter().chain(&WALLS).chain(&COVER) {
        for [a, b, c, d] in SIDES.map(|side| side.map(|corner| vertices.len() as u32 + corner)) {
            triangles.extend([[a, b, c], [a, c, d]]);
        }
        vertices.extend((0..8).map(|corner| [0, 1, 2].map(|axis| block[corner >> axis & 1][axis])));
    }
    Mesh::new(vertices, triangles)
}
