//! Working memory for calls that take `&World`, and so may run side by side.

use std::sync::{Mutex, PoisonError};

#[derive(Debug)]
pub(crate) struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

/// A copy starts empty.
impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Pool<T> {
    #[inline]
    pub(crate) fn take(&self) -> Option<Box<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop()
    }

    #[inline]
    pub(crate) fn give_back(&self, memory: Box<T>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(memory);
    }

    /// With the world borrowed mutably, none is out.
    #[inline]
    pub(crate) fn all(&mut self) -> &mut [Box<T>] {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}
