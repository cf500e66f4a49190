//! Status codes, the last error, and the guard that every call runs in.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use quarrel::ErrorKind;

/// How a call went: `QUARREL_OK`, or why it was refused.
pub type QuarrelStatus = i32;
/// The call was carried out.
pub const QUARREL_OK: QuarrelStatus = 0;
/// A value is NaN, infinite, out of its range or at odds with another.
pub const QUARREL_INVALID: QuarrelStatus = 1;
/// An id or a handle is zero, or names something that is gone or never was.
pub const QUARREL_STALE_ID: QuarrelStatus = 2;
/// A limit of the engine, or a capacity of the world, would be passed.
pub const QUARREL_LIMIT: QuarrelStatus = 3;
/// A pointer that is needed is NULL.
pub const QUARREL_NULL_POINTER: QuarrelStatus = 4;
/// An id or a handle names another type of thing.
pub const QUARREL_WRONG_TYPE: QuarrelStatus = 5;
/// The call does not fit the step or the prediction that the world has begun, or has not begun.
pub const QUARREL_OUT_OF_TURN: QuarrelStatus = 6;
/// The question has no answer. A formula says so of a NaN or a value out of range as well.
pub const QUARREL_NO_ANSWER: QuarrelStatus = 7;
/// A fault in the library. If the call was changing an object, that can now only be freed.
pub const QUARREL_PANIC: QuarrelStatus = 8;

pub(crate) type Outcome<T = ()> = Result<T, Refusal>;

#[derive(Debug)]
pub(crate) struct Refusal {
    status: QuarrelStatus,
    text: String,
}

impl Refusal {
    #[cold]
    pub(crate) fn new(status: QuarrelStatus, field: &str, cause: impl Display) -> Self {
        Self { status, text: format!("`{field}` {cause}") }
    }

    pub(crate) fn invalid(field: &str, cause: impl Display) -> Self {
        Self::new(QUARREL_INVALID, field, cause)
    }

    /// Says which item of an array is at fault.
    pub(crate) fn at(self, array: &str, index: usize) -> Self {
        Self { text: format!("{} (in `{array}[{index}]`)", self.text), ..self }
    }
}

impl From<quarrel::Error> for Refusal {
    fn from(error: quarrel::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::StaleId => QUARREL_STALE_ID,
            ErrorKind::Limit => QUARREL_LIMIT,
            _ => QUARREL_INVALID,
        };
        Self { status, text: error.to_string() }
    }
}

impl From<quarrel_scene::Problem> for Refusal {
    fn from(problem: quarrel_scene::Problem) -> Self {
        Self { status: QUARREL_INVALID, text: problem.to_string() }
    }
}

pub(crate) fn answer<T>(answer: Option<T>) -> Outcome<T> {
    answer.ok_or_else(|| Refusal {
        status: QUARREL_NO_ANSWER,
        text: "there is no answer, or an argument is NaN, infinite or out of its range".into(),
    })
}

thread_local! {
    static LAST_ERROR: RefCell<Option<(QuarrelStatus, CString)>> = const { RefCell::new(None) };
}

/// Runs the body of a call, so that neither a refusal nor a panic leaves it.
#[inline]
pub(crate) fn guard(call: impl FnOnce() -> Outcome) -> QuarrelStatus {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => QUARREL_OK,
        Ok(Err(refusal)) => remember(refusal),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown");
            remember(Refusal { status: QUARREL_PANIC, text: format!("a fault in Quarrel: {text}") })
        }
    }
}

#[cold]
fn remember(Refusal { status, text }: Refusal) -> QuarrelStatus {
    let text = CString::new(text.replace('\0', " ")).unwrap_or_default();
    // A thread that is ending has nowhere to keep it.
    let _ = LAST_ERROR.try_with(|last| last.replace(Some((status, text))));
    status
}

fn last_error() -> Option<(QuarrelStatus, *const c_char)> {
    let read = |last: &RefCell<Option<(_, CString)>>| {
        last.borrow().as_ref().map(|(status, text)| (*status, text.as_ptr()))
    };
    LAST_ERROR.try_with(read).ok().flatten()
}

/// Why this thread's latest refused call was refused, or "". Never NULL. The text lasts until the
/// thread's next refused call or `quarrel_clear_error`.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_last_error() -> *const c_char {
    last_error().map_or(c"".as_ptr(), |(_, text)| text)
}

/// The status of this thread's latest refused call, or `QUARREL_OK`.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_last_status() -> QuarrelStatus {
    last_error().map_or(QUARREL_OK, |(status, _)| status)
}

/// Forgets this thread's last error. A call that succeeds leaves it as it is.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_clear_error() {
    let _ = LAST_ERROR.try_with(RefCell::take);
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
