//! The stored forms of numbers and containers.

use std::collections::BTreeMap;

use glam::DVec3;
use smallvec::SmallVec;

use super::{Reader, Stored, Writer, unknown};
use crate::check;
use crate::error::{Error, Result};
use crate::math::{Rotation, V3};

impl Stored for u8 {
    fn put(&self, to: &mut Writer) {
        to.bytes.push(*self);
    }

    fn take(from: &mut Reader) -> Result<Self> {
        Ok(from.array::<1>()[0])
    }
}

impl Stored for u64 {
    fn put(&self, to: &mut Writer) {
        to.number(*self);
    }

    fn take(from: &mut Reader) -> Result<Self> {
        from.number()
    }
}

impl Stored for u32 {
    fn put(&self, to: &mut Writer) {
        to.number((*self).into());
    }

    fn take(from: &mut Reader) -> Result<Self> {
        from.number()?.try_into().map_err(|_| Error::invalid("number", "has more than 32 bits"))
    }
}

impl Stored for usize {
    fn put(&self, to: &mut Writer) {
        to.number(*self as u64);
    }

    /// What does not fit is past every limit, and is then refused as it would be with 64 bits.
    fn take(from: &mut Reader) -> Result<Self> {
        Ok(from.number()?.try_into().unwrap_or(Self::MAX))
    }
}

impl Stored for bool {
    fn put(&self, to: &mut Writer) {
        to.number((*self).into());
    }

    fn take(from: &mut Reader) -> Result<Self> {
        match from.number()? {
            number @ 2.. => Err(unknown("bool", number)),
            number => Ok(number == 1),
        }
    }
}

macro_rules! floats {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            fn put(&self, to: &mut Writer) {
                to.bytes.extend_from_slice(&self.to_le_bytes());
            }

            fn take(from: &mut Reader) -> Result<Self> {
                Ok(Self::from_le_bytes(from.array()))
            }
        }
    )*};
}

floats!(f32, f64);

/// For types that are stored as another.
macro_rules! stored_as {
    ($(impl $type:ty: |$value:ident| $stored:expr, $loaded:expr;)*) => {$(
        impl $crate::codec::Stored for $type {
            fn put(&self, to: &mut $crate::codec::Writer) {
                let $value = self;
                $crate::codec::Stored::put(&$stored, to);
            }

            fn take(from: &mut $crate::codec::Reader) -> $crate::Result<Self> {
                $crate::codec::Stored::take(from).map($loaded)
            }
        }
    )*};
}

pub(crate) use stored_as;

stored_as! { impl DVec3: |it| it.to_array(), DVec3::from_array; }

impl<T: Stored + Copy + Default> Stored for V3<T> {
    fn put(&self, to: &mut Writer) {
        self.to_array().put(to);
    }

    fn take(from: &mut Reader) -> Result<Self> {
        Stored::take(from).map(Self::from_array)
    }
}

impl Stored for String {
    fn put(&self, to: &mut Writer) {
        to.blob(self.as_bytes());
    }

    fn take(from: &mut Reader) -> Result<Self> {
        let text = str::from_utf8(from.blob()?);
        text.map(Self::from).map_err(|_| Error::invalid("name", "is not UTF-8"))
    }
}

impl<T: Stored> Stored for Option<T> {
    fn put(&self, to: &mut Writer) {
        self.is_some().put(to);
        if let Some(value) = self {
            value.put(to);
        }
    }

    fn take(from: &mut Reader) -> Result<Self> {
        if bool::take(from)? { T::take(from).map(Some) } else { Ok(None) }
    }
}

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<T: Stored> Stored for $pointer {
            fn put(&self, to: &mut Writer) {
                T::put(self, to);
            }

            fn take(from: &mut Reader) -> Result<Self> {
                T::take(from).map(Self::new)
            }
        }
    )*};
}

pointers!(Box<T>, std::sync::Arc<T>);

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn put(&self, to: &mut Writer) {
        self.0.put(to);
        self.1.put(to);
    }

    fn take(from: &mut Reader) -> Result<Self> {
        Ok((A::take(from)?, B::take(from)?))
    }
}

impl<T: Stored + Copy + Default, const N: usize> Stored for [T; N] {
    fn put(&self, to: &mut Writer) {
        for item in self {
            item.put(to);
        }
    }

    fn take(from: &mut Reader) -> Result<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = T::take(from)?;
        }
        Ok(items)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn put(&self, to: &mut Writer) {
        to.list(self);
    }

    fn take(from: &mut Reader) -> Result<Self> {
        from.list("list", usize::MAX)
    }
}

impl<K: Stored + Ord, V: Stored> Stored for BTreeMap<K, V> {
    fn put(&self, to: &mut Writer) {
        let mut entries = self.iter();
        to.list_with(self.len(), |_, to| {
            if let Some((key, value)) = entries.next() {
                key.put(to);
                value.put(to);
            }
        });
    }

    fn take(from: &mut Reader) -> Result<Self> {
        (0..from.count()?).map(|_| Stored::take(from)).collect()
    }
}

impl<T: Stored> Stored for SmallVec<[T; 4]> {
    fn put(&self, to: &mut Writer) {
        to.list(self);
    }

    fn take(from: &mut Reader) -> Result<Self> {
        Vec::take(from).map(Self::from_vec)
    }
}

impl Stored for Rotation {
    fn put(&self, to: &mut Writer) {
        self.quaternion().to_array().put(to);
    }

    /// Normalising it again could change its last bits.
    fn take(from: &mut Reader) -> Result<Self> {
        let quaternion: [f64; 4] = Stored::take(from)?;
        let length_squared = quaternion.iter().map(|part| part * part).sum();
        check::within("rotation", length_squared, 1.0 - 1e-9, 1.0 + 1e-9)?;
        Ok(Self::of_unit(quaternion))
    }
}
