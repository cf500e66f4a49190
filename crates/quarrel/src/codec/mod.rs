//! The bytes of stored forms.
//!
//! Whole numbers are LEB128, and floats little-endian. A struct is a *record*: a length, then its
//! fields in order, without the zero bytes that they end in. What a record lacks reads as zero, so
//! a struct can gain fields at its end, as long as their zero means "as before".

mod digest;
mod stream;
mod values;

pub(crate) use digest::Digest;
pub(crate) use stream::{Reader, Shared, Writer};
pub(crate) use values::stored_as;

use crate::error::{Error, Result};

/// A value with a stored form, of at least one byte.
pub(crate) trait Stored: Sized {
    fn put(&self, to: &mut Writer);
    fn take(from: &mut Reader) -> Result<Self>;
}

/// Lists the stored fields of a struct, or the numbers of an enum's variants. Neither may ever be
/// reordered. A field or a variant that is not listed does not compile.
macro_rules! stored {
    (
        struct $type:ty { $($field:ident),* $(,)? }
        $(without { $($left_out:ident),* })?
        $(checked by $check:path)?
    ) => {
        impl $crate::codec::Stored for $type {
            fn put(&self, to: &mut $crate::codec::Writer) {
                let Self { $($field,)* $($($left_out: _,)*)? } = self;
                let record = to.begin_record();
                $($crate::codec::Stored::put($field, to);)*
                to.end_record(record);
            }

            fn take(from: &mut $crate::codec::Reader) -> $crate::Result<Self> {
                let from = &mut from.record()?;
                let value = Self {
                    $($field: $crate::codec::Stored::take(from)?,)*
                    $($($left_out: Default::default(),)*)?
                };
                from.finish()?;
                $($check(&value)?;)?
                Ok(value)
            }
        }
    };
    (enum $type:ty {
        $($number:literal $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)?
    }) => {
        impl $crate::codec::Stored for $type {
            fn put(&self, to: &mut $crate::codec::Writer) {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        to.number($number);
                        $($($crate::codec::Stored::put($item, to);)*)?
                        $($($crate::codec::Stored::put($field, to);)*)?
                    }
                )*}
            }

            fn take(from: &mut $crate::codec::Reader) -> $crate::Result<Self> {
                match from.number()? {
                    $($number => {
                        $($(let $item = $crate::codec::Stored::take(from)?;)*)?
                        $($(let $field = $crate::codec::Stored::take(from)?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({ $($field),* })?)
                    })*
                    other => Err($crate::codec::unknown(stringify!($type), other)),
                }
            }
        }
    };
}

pub(crate) use stored;

#[cold]
pub(crate) fn unknown(name: &'static str, number: u64) -> Error {
    Error::invalid(name, format_args!("has no variant {number} in this release"))
}
