//! The place of one collider in its world.

use super::Collider;
use crate::math::{AHEAD, prefetch};

/// An `Option` would keep its tag in a spare value of some far field, and so read one more line of the
/// cache for each collider. This has it first. Aligning it to a line would make each growth of the
/// list a copy.
#[derive(Clone, Debug)]
#[repr(u64)]
#[expect(clippy::large_enum_variant, reason = "few are free, and a box would miss the cache")]
pub(super) enum Slot {
    Free,
    Held(Collider),
}

impl Slot {
    #[inline(always)]
    pub(super) fn get(&self) -> Option<&Collider> {
        if let Self::Held(collider) = self { Some(collider) } else { None }
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self) -> Option<&mut Collider> {
        if let Self::Held(collider) = self { Some(collider) } else { None }
    }

    /// Asks for the first lines of a later slot. Two hold all that a plain move reads, and four the shape.
    #[inline(always)]
    pub(super) fn prefetch_after<const LINES: usize>(slots: &[Self], slot: u32) {
        let later = slots.as_ptr().wrapping_add(slot as usize + AHEAD);
        (0..LINES).for_each(|line| prefetch(later.wrapping_byte_add(64 * line)));
    }

    /// It takes a third of the time of a clone, which is made aside and then moved.
    #[inline]
    pub(super) fn copy_from(&mut self, from: Option<&Collider>) {
        let (Self::Held(held), Some(from)) = (&mut *self, from) else {
            return *self = from.cloned().map_or(Self::Free, Self::Held);
        };
        macro_rules! copy {
            ($($field:ident),*) => {{
                let Collider { $($field),* } = held;
                $($field.clone_from(&from.$field);)*
            }};
        }
        copy!(
            id, layers, role, was_moved, each_entry, changed_in, motion, shape, one_way, rotation,
            body, tag, absorbs, edited_in, material, materials
        );
    }
}
