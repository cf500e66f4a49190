//! Jobs on the threads of the caller's pool, or on the caller alone in a build with none.

/// Runs two jobs, side by side if `is_shared`.
#[inline]
pub(crate) fn both(is_shared: bool, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    let (mut first, mut second) = (Some(first), Some(second));
    let mut jobs: [&mut (dyn FnMut() + Send); 2] =
        [&mut || first.take().map_or((), |job| job()), &mut || {
            second.take().map_or((), |job| job())
        }];
    if is_shared { spread(&mut jobs, &|job| job()) } else { jobs.into_iter().for_each(|job| job()) }
}

#[cfg(feature = "threads")]
pub(crate) fn pool_size() -> usize {
    rayon::current_num_threads()
}

#[cfg(feature = "threads")]
pub(crate) fn spread<T: Send>(workers: &mut [T], work: &(impl Fn(&mut T) + Sync)) {
    match workers {
        [] => {}
        [only] => work(only),
        // From outside the pool the caller starts at once, while the pool's threads wake up.
        [first, others @ ..] if rayon::current_thread_index().is_none() => {
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| spread(others, work));
                work(first);
            })
        }
        _ => {
            let (some, others) = workers.split_at_mut(workers.len() / 2);
            rayon::join(|| spread(some, work), || spread(others, work));
        }
    }
}

#[cfg(not(feature = "threads"))]
pub(crate) fn pool_size() -> usize {
    1
}

#[cfg(not(feature = "threads"))]
pub(crate) fn spread<T: Send>(workers: &mut [T], work: &impl Fn(&mut T)) {
    workers.iter_mut().for_each(work);
}
