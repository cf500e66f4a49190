//! Working memory for calls that take `&World`, and so may run side by side.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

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
    fn spares(&self) -> MutexGuard<'_, Vec<Box<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Memory that comes back when it is dropped. `make` is asked if the pool has none.
    #[inline]
    pub(crate) fn lend(&self, make: impl FnOnce() -> T) -> Loan<'_, T> {
        let spare = self.spares().pop();
        Loan { memory: Some(spare.unwrap_or_else(|| boxed(make))), pool: self }
    }

    /// With the world borrowed mutably, none is out.
    #[inline]
    pub(crate) fn all(&mut self) -> &mut [Box<T>] {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Debug)]
pub(crate) struct Loan<'p, T> {
    /// `None` only while it is dropped.
    memory: Option<Box<T>>,
    pool: &'p Pool<T>,
}

impl<T> Deref for Loan<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.memory.as_deref().expect("it has not been dropped")
    }
}

impl<T> DerefMut for Loan<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.memory.as_deref_mut().expect("it has not been dropped")
    }
}

impl<T> Drop for Loan<'_, T> {
    fn drop(&mut self) {
        // A panic may have left it half changed.
        self.pool.spares().extend(self.memory.take().filter(|_| !std::thread::panicking()));
    }
}

/// Inlined, its large value would give the caller a stack frame of many pages, each probed in every call.
#[cold]
#[inline(never)]
pub(super) fn boxed<T>(make: impl FnOnce() -> T) -> Box<T> {
    Box::new(make())
}
