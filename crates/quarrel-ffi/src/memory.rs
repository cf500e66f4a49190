//! All reading and writing of the caller's memory.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::{ptr, slice};

use crate::status::*;

/// A struct that later releases may lengthen.
///
/// # Safety
///
/// It is `repr(C)`, begins with a `u32` for its size, and any bits are a value of it.
pub(crate) unsafe trait Growable: Copy {
    /// Its size in the release that brought it in. No program has a shorter one.
    const FIRST_SIZE: usize;

    fn zeroed() -> Self {
        unsafe { std::mem::zeroed() }
    }
}

/// Each struct is given with its last field in the release that brought it in, which never changes.
macro_rules! growable {
    ($($type:ident.$last:ident),* $(,)?) => {$(
        const _: () = assert!(std::mem::offset_of!($type, struct_size) == 0);
        unsafe impl $crate::memory::Growable for $type {
            const FIRST_SIZE: usize = std::mem::offset_of!($type, $last)
                + $crate::memory::size_of_field(|it: &$type| &it.$last);
        }
    )*};
}
pub(crate) use growable;

pub(crate) const fn size_of_field<T, F>(_: fn(&T) -> &F) -> usize {
    size_of::<F>()
}

fn not_null<T>(field: &str, pointer: *const T) -> Outcome {
    if pointer.is_null() {
        Err(Refusal::new(QUARREL_NULL_POINTER, field, "is NULL"))
    } else {
        Ok(())
    }
}

/// Every true size is a multiple of the alignment, so none that passes cuts a field in two.
fn checked_size<T: Growable>(field: &str, size: u32) -> Outcome<usize> {
    let (size, most) = (size as usize, size_of::<T>());
    if (T::FIRST_SIZE..=most).contains(&size) && size.is_multiple_of(align_of::<T>()) {
        return Ok(size);
    }
    let cause = format_args!(
        "has a `struct_size` of {size}, where this library's is {most}: it did not start from its \
         defaults, or the header is of a later release"
    );
    Err(Refusal::invalid(field, cause))
}

/// An array of definitions, each of the size that the first one states.
#[derive(Clone, Copy)]
pub(crate) struct Definitions<'a, T> {
    field: &'static str,
    bytes: *const u8,
    size: usize,
    count: usize,
    items: PhantomData<&'a T>,
}

impl<T: Growable + Default> Definitions<'_, T> {
    pub(crate) unsafe fn new(field: &'static str, first: *const T, count: u32) -> Outcome<Self> {
        let mut size = 0;
        if count > 0 {
            not_null(field, first)?;
            size = checked_size::<T>(field, first.cast::<u32>().read_unaligned())?;
        }
        Ok(Self { field, bytes: first.cast(), size, count: count as usize, items: PhantomData })
    }

    /// Fields that the caller's struct lacks keep their defaults.
    pub(crate) fn get(&self, index: usize) -> Outcome<T> {
        assert!(index < self.count);
        // SAFETY: `new` was promised `count` items of this size.
        unsafe {
            let bytes = self.bytes.add(index * self.size);
            if bytes.cast::<u32>().read_unaligned() as usize != self.size {
                return Err(Refusal::invalid("struct_size", "differs from the first item's"));
            }
            if self.size == size_of::<T>() {
                return Ok(bytes.cast::<T>().read_unaligned());
            }
            let mut item = T::default();
            ptr::copy_nonoverlapping(bytes, (&raw mut item).cast(), self.size);
            Ok(item)
        }
    }

    pub(crate) fn map<R>(
        self,
        mut convert: impl FnMut(T) -> Outcome<R>,
    ) -> impl Iterator<Item = Outcome<R>> {
        (0..self.count).map(move |index| {
            self.get(index).and_then(&mut convert).map_err(|it| it.at(self.field, index))
        })
    }

    pub(crate) fn convert<R>(self, convert: impl FnMut(T) -> Outcome<R>) -> Outcome<Vec<R>> {
        self.map(convert).collect()
    }
}

pub(crate) unsafe fn read<T: Growable + Default>(field: &'static str, def: *const T) -> Outcome<T> {
    Definitions::new(field, def, 1)?.get(0)
}

pub(crate) unsafe fn read_optional<T: Growable + Default>(
    field: &'static str,
    def: *const T,
) -> Outcome<Option<T>> {
    (!def.is_null()).then(|| read(field, def)).transpose()
}

/// An array of a type whose size never changes.
pub(crate) unsafe fn array<'a, T>(field: &str, first: *const T, count: u32) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    not_null(field, first)?;
    if !first.is_aligned() || count as usize > isize::MAX as usize / size_of::<T>() {
        return Err(Refusal::invalid(field, "is not aligned for its type, or is too long"));
    }
    Ok(slice::from_raw_parts(first, count as usize))
}

pub(crate) unsafe fn text<'a>(field: &str, text: *const c_char) -> Outcome<&'a str> {
    not_null(field, text)?;
    CStr::from_ptr(text).to_str().map_err(|_| Refusal::invalid(field, "is not UTF-8"))
}

/// Where results go. It is checked before the call changes anything, and filled after.
pub(crate) struct Out<T> {
    first: *mut T,
    /// The caller's, for a struct that can grow.
    struct_size: Option<usize>,
    capacity: usize,
}

impl<T: Copy> Out<T> {
    pub(crate) unsafe fn new(field: &str, out: *mut T) -> Outcome<Self> {
        Self::array(field, out, 1)
    }

    pub(crate) unsafe fn array(field: &str, first: *mut T, capacity: u32) -> Outcome<Self> {
        if capacity > 0 {
            not_null(field, first)?;
        }
        Ok(Self::optional(first, capacity))
    }

    /// Drops what it is given if `first` is null.
    pub(crate) unsafe fn optional(first: *mut T, capacity: u32) -> Self {
        Self {
            first,
            struct_size: None,
            capacity: if first.is_null() { 0 } else { capacity as usize },
        }
    }

    #[inline]
    pub(crate) fn is_wanted(&self) -> bool {
        self.capacity > 0
    }

    pub(crate) fn put_at(&self, index: usize, value: T) {
        if index >= self.capacity {
            return;
        }
        // SAFETY: the constructor was promised `capacity` items of this size.
        unsafe {
            let Some(size) = self.struct_size else {
                return self.first.add(index).write_unaligned(value);
            };
            let bytes = self.first.cast::<u8>().add(index * size);
            ptr::copy_nonoverlapping((&raw const value).cast(), bytes, size);
            bytes.cast::<u32>().write_unaligned(size as u32);
        }
    }

    /// Takes as many as fit.
    #[inline]
    pub(crate) fn fill(&self, items: impl Iterator<Item = T>) -> Outcome {
        let items = items.take(self.capacity).enumerate();
        if self.struct_size.is_some() {
            items.for_each(|(index, item)| self.put_at(index, item));
        } else {
            // Apart, because a copy of a size that is not known takes each item through memory.
            // SAFETY: the constructor was promised `capacity` items.
            items.for_each(|(index, item)| unsafe { self.first.add(index).write_unaligned(item) });
        }
        Ok(())
    }

    /// Returns `Ok`, to be the last line of a call.
    pub(crate) fn put(&self, value: T) -> Outcome {
        self.put_at(0, value);
        Ok(())
    }
}

impl<T: Growable> Out<T> {
    pub(crate) unsafe fn sized(field: &str, out: *mut T, struct_size: u32) -> Outcome<Self> {
        Self::sized_array(field, out, struct_size, 1)
    }

    pub(crate) unsafe fn sized_array(
        field: &str,
        first: *mut T,
        struct_size: u32,
        capacity: u32,
    ) -> Outcome<Self> {
        let out = Self::array(field, first, capacity)?;
        let struct_size = (capacity > 0).then(|| checked_size::<T>(field, struct_size));
        Ok(Self { struct_size: struct_size.transpose()?, ..out })
    }
}

/// An array that takes as many items as fit, and a count of them all.
pub(crate) struct List<T> {
    items: Out<T>,
    count: Out<u32>,
}

impl<T: Growable> List<T> {
    pub(crate) unsafe fn sized(
        field: &str,
        first: *mut T,
        struct_size: u32,
        capacity: u32,
        count: *mut u32,
    ) -> Outcome<Self> {
        let items = Out::sized_array(field, first, struct_size, capacity)?;
        Ok(Self { items, count: Out::new("count", count)? })
    }
}

impl<T: Copy> List<T> {
    pub(crate) unsafe fn new(
        field: &str,
        first: *mut T,
        capacity: u32,
        count: *mut u32,
    ) -> Outcome<Self> {
        Ok(Self { items: Out::array(field, first, capacity)?, count: Out::new("count", count)? })
    }

    #[inline]
    pub(crate) fn fill(&self, items: impl ExactSizeIterator<Item = T>) -> Outcome {
        let count = u32::try_from(items.len())
            .map_err(|_| Refusal::new(QUARREL_LIMIT, "count", "would be past 32 bits"))?;
        self.items.fill(items).and(self.count.put(count))
    }
}

/// Lists the bytes of a name, and then a zero byte. One that is cut short still ends.
pub(crate) unsafe fn list_name(
    name: &str,
    to: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> Outcome {
    let end = name.len().min((capacity as usize).saturating_sub(1));
    let bytes =
        (0..name.len() + 1).map(|index| if index < end { name.as_bytes()[index] } else { 0 });
    List::new("name", to.cast::<u8>(), capacity, count)?.fill(bytes)
}

/// The body of each `quarrel_init_…`.
pub(crate) unsafe fn init<T: Growable + Default>(def: *mut T, struct_size: u32) -> QuarrelStatus {
    guard(|| Out::sized("def", def, struct_size)?.put(T::default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As a later release would have it, which has added `height`.
    #[repr(C)]
    #[derive(Clone, Copy)]
    struct Grown {
        struct_size: u32,
        width: u32,
        height: u32,
    }

    growable!(Grown.width);

    impl Default for Grown {
        fn default() -> Self {
            Self { struct_size: 0, width: 1, height: 2 }
        }
    }

    #[test]
    fn the_shorter_structs_of_an_earlier_release_are_read_with_defaults() {
        let earlier = [8u32, 5, 8, 6];
        let read = unsafe { Definitions::<Grown>::new("items", earlier.as_ptr().cast(), 2) };
        let sizes = read.unwrap().convert(|it| Ok((it.width, it.height)));
        assert_eq!(sizes.unwrap(), [(5, 2), (6, 2)]);
    }

    #[test]
    fn nothing_is_written_past_them() {
        let mut earlier = [9u32; 5];
        let out = unsafe { Out::<Grown>::sized_array("items", earlier.as_mut_ptr().cast(), 8, 2) };
        out.unwrap().fill([Grown::default(); 3].into_iter()).unwrap();
        assert_eq!(earlier, [8, 1, 8, 1, 9]);
    }
}
