//! The roots of a costly function of one positive number.

const MOST_WIDENINGS: u32 = 40;
const MOST_NARROWINGS: u32 = 40;
const MOST_SECTIONS: u32 = 16;
const SWEEP_FACTOR: f64 = 1.15;
/// (3 − √5) / 2.
const GOLDEN_SECTION: f64 = 0.381_966;

/// A number, and the function's value there.
type Sample = (f64, f64);

/// Walks from `start` by factors until `excess`, which mostly rises, changes sign, then closes
/// in. It stays within `most`, and stops as soon as `excess` returns `None`:
/// the caller keeps what it needs from each call, and so says when it is content.
pub(super) fn seek(
    start: f64,
    most: f64,
    mut excess: impl FnMut(f64) -> Option<f64>,
) -> Option<()> {
    let mut new = (start, excess(start)?);
    let mut old = new;
    for _ in 0..MOST_WIDENINGS {
        if old.1 * new.1 < 0.0 {
            break;
        }
        let next = (new.0 * if new.1 < 0.0 { 1.5 } else { 1.0 / 1.5 }).min(most);
        if next == new.0 {
            return None;
        }
        (old, new) = (new, (next, excess(next)?));
    }
    narrow(old, new, &mut excess)
}

/// Visits every root from `least` to `most`, in rising order, also two that lie close together. It
/// stops as [`seek`] does.
pub(super) fn sweep(
    least: f64,
    most: f64,
    mut excess: impl FnMut(f64) -> Option<f64>,
) -> Option<()> {
    let mut old = (least, excess(least)?);
    let mut older = old;
    while old.0 < most {
        let next = (old.0 * SWEEP_FACTOR).min(most);
        let new = (next, excess(next)?);
        if old.1 * new.1 < 0.0 {
            narrow(old, new, &mut excess)?;
        } else if older.1 * old.1 > 0.0 && old.1.abs() <= older.1.abs().min(new.1.abs()) {
            search_dip([older, old, new], &mut excess)?;
        }
        (older, old) = (old, new);
    }
    Some(())
}

/// A golden-section search between three samples of one sign, of which the middle is nearest zero.
fn search_dip(
    [mut low, mut middle, mut high]: [Sample; 3],
    excess: &mut impl FnMut(f64) -> Option<f64>,
) -> Option<()> {
    for _ in 0..MOST_SECTIONS {
        let goes_up = high.0 - middle.0 > middle.0 - low.0;
        let at = middle.0 + (if goes_up { high.0 } else { low.0 } - middle.0) * GOLDEN_SECTION;
        let new = (at, excess(at)?);
        if new.1 * middle.1 < 0.0 {
            narrow(low, new, excess)?;
            return narrow(new, high, excess);
        }
        match (new.1.abs() < middle.1.abs(), goes_up) {
            (true, true) => (low, middle) = (middle, new),
            (true, false) => (high, middle) = (middle, new),
            (false, true) => high = new,
            (false, false) => low = new,
        }
    }
    Some(())
}

/// Closes in on a root between two samples, if they differ in sign, by the Illinois rule.
fn narrow(
    mut old: Sample,
    mut new: Sample,
    excess: &mut impl FnMut(f64) -> Option<f64>,
) -> Option<()> {
    for _ in 0..MOST_NARROWINGS {
        if old.1 * new.1 >= 0.0 || (new.0 - old.0).abs() < 1e-8 * new.0 {
            break;
        }
        let between = new.0 + (old.0 - new.0) * (new.1 / (new.1 - old.1));
        let value = excess(between)?;
        old = if value * new.1 < 0.0 { new } else { (old.0, old.1 / 2.0) };
        new = (between, value);
    }
    Some(())
}
