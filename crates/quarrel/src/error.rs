//! The one error type of the engine.

use std::fmt;

/// The result of a call that can refuse its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is NaN, infinite, out of its range or at odds with another.
    Invalid,
    /// An id refers to something that is gone or never was.
    StaleId,
    /// One of the [`limits`](crate::limits), or a capacity of the world, would be passed.
    Limit,
}

/// A refused call. It has changed nothing.
///
/// ```
/// # use quarrel::*;
/// let mut world = World::new(WorldDef::default())?;
/// let error = world.add_kind(Kind::new().mass(0.0)).unwrap_err();
/// assert_eq!((error.kind(), error.field()), (ErrorKind::Invalid, "mass"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Refusal>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Refusal {
    kind: ErrorKind,
    field: &'static str,
    cause: String,
}

impl Error {
    #[cold]
    fn new(kind: ErrorKind, field: &'static str, cause: impl fmt::Display) -> Self {
        Self(Box::new(Refusal { kind, field, cause: cause.to_string() }))
    }

    /// For the crates that are built on the engine, so that all refuse with one type.
    #[doc(hidden)]
    pub fn invalid(field: &'static str, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Invalid, field, cause)
    }

    #[doc(hidden)]
    pub fn limit(field: &'static str, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Limit, field, cause)
    }

    pub(crate) fn stale(field: &'static str) -> Self {
        Self::new(
            ErrorKind::StaleId,
            field,
            "is a stale id: it is gone, or never was in this world",
        )
    }

    /// Says which of several items is at fault.
    pub(crate) fn about(mut self, item: impl fmt::Display) -> Self {
        self.0.cause = format!("{} (in {item})", self.0.cause);
        self
    }

    /// The sort of fault.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The name of the builder method or argument at fault.
    pub fn field(&self) -> &'static str {
        self.0.field
    }

    /// What is wrong, as words that follow the field's name.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {}", self.0.field, self.0.cause)
    }
}

impl std::error::Error for Error {}
