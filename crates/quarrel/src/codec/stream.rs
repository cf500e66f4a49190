//! Writing and reading numbers, lists and records.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use super::Stored;
use crate::check;
use crate::error::{Error, Result};

/// Geometry, which is stored once however often it is named.
pub(crate) trait Shared: Any + Debug + Send + Sync {
    fn put_whole(&self, to: &mut Writer);
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Writer {
    pub bytes: Vec<u8>,
    /// The end of the latest list. Zeros before it stay, so that no list has more items than bytes.
    kept: usize,
    /// The meshes, heightfields and tile grids that the bytes name by their place in here.
    pub geometry: Vec<Arc<dyn Shared>>,
    /// Those places, by sort and content hash.
    pub(super) places: BTreeMap<(u8, u64), usize>,
}

impl Writer {
    #[inline]
    pub(crate) fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    pub(crate) fn list<T: Stored>(&mut self, items: &[T]) {
        self.list_with(items.len(), |index, to| items[index].put(to));
    }

    pub(crate) fn list_with(&mut self, count: usize, mut put: impl FnMut(usize, &mut Self)) {
        self.number(count as u64);
        for index in 0..count {
            put(index, self);
            self.kept = self.bytes.len();
        }
    }

    pub(crate) fn blob(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        if !bytes.is_empty() {
            self.bytes.extend_from_slice(bytes);
            self.kept = self.bytes.len();
        }
    }

    /// Writes the place of the geometry with this sort and content hash.
    pub(crate) fn shared(&mut self, identity: (u8, u64), copy: impl FnOnce() -> Arc<dyn Shared>) {
        let next = self.geometry.len();
        let place = *self.places.entry(identity).or_insert(next);
        if place == next {
            self.geometry.push(copy());
        }
        place.put(self);
    }

    pub(super) fn clear_bytes(&mut self) {
        self.bytes.clear();
        self.kept = 0;
    }

    /// All that a reader has yet to read. Nothing may be added to it.
    pub(crate) fn holding(from: &Reader) -> Self {
        Self { bytes: from.bytes.into(), geometry: from.geometry.into(), ..Self::default() }
    }

    pub(crate) fn reader(&self, first: usize) -> Reader<'_> {
        Reader { bytes: &self.bytes[first..], geometry: &self.geometry }
    }

    /// Writes a value if `room` has enough bytes for it and its new geometry, and takes them.
    pub(crate) fn put_within(&mut self, value: &impl Stored, room: &mut usize) -> bool {
        let (bytes, shapes, mut table) = (self.bytes.len(), self.geometry.len(), Self::default());
        value.put(self);
        self.geometry[shapes..].iter().for_each(|shape| shape.put_whole(&mut table));
        let Some(left) = room.checked_sub(self.bytes.len() - bytes + table.bytes.len()) else {
            self.bytes.truncate(bytes);
            self.geometry.truncate(shapes);
            self.places.retain(|_, place| *place < shapes);
            self.kept = bytes;
            return false;
        };
        *room = left;
        true
    }

    /// Returns where its fields start.
    #[inline]
    pub(crate) fn begin_record(&mut self) -> usize {
        self.bytes.push(0);
        self.bytes.len()
    }

    pub(crate) fn end_record(&mut self, start: usize) {
        let floor = start.max(self.kept);
        let used = self.bytes[floor..].iter().rposition(|&byte| byte != 0).map_or(0, |at| at + 1);
        self.bytes.truncate(floor + used);
        let end = self.bytes.len();
        if let length @ ..0x80 = end - start {
            self.bytes[start - 1] = length as u8;
        } else {
            self.number((end - start) as u64);
            self.bytes[start - 1] = self.bytes.remove(end);
            let more = self.bytes.len() - end;
            self.bytes[start..].rotate_right(more);
        }
        // The length has promised these bytes, so an outer record may not drop them.
        if end > start {
            self.kept = self.bytes.len();
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub geometry: &'a [Arc<dyn Shared>],
}

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn array<const N: usize>(&mut self) -> [u8; N] {
        let mut array = [0; N];
        match self.bytes.split_first_chunk() {
            Some((first, rest)) => (array, self.bytes) = (*first, rest),
            // Most of what a record lacks is whole fields.
            None if self.bytes.is_empty() => {}
            None => array[..self.bytes.len()].copy_from_slice(std::mem::take(&mut self.bytes)),
        }
        array
    }

    #[inline]
    pub(crate) fn number(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let [byte] = self.array();
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Error::invalid("number", "has more than 64 bits"))
    }

    /// Of a list's items or of bytes. It is never more than the bytes that are left.
    #[inline]
    pub(crate) fn count(&mut self) -> Result<usize> {
        let (count, left) = (self.number()?, self.bytes.len());
        if count > left as u64 {
            return Err(Error::invalid("length", format!("is {count}, with {left} bytes left")));
        }
        Ok(count as usize)
    }

    /// A list of at most `most` items.
    pub(crate) fn list<T: Stored>(&mut self, field: &'static str, most: usize) -> Result<Vec<T>> {
        let (count, mut items) = (self.count()?, Vec::new());
        check::count(field, count, most)?;
        for _ in 0..count {
            items.push(T::take(self)?);
        }
        Ok(items)
    }

    #[inline]
    pub(crate) fn blob(&mut self) -> Result<&'a [u8]> {
        let count = self.count()?;
        Ok(self.bytes.split_off(..count).unwrap_or_default())
    }

    /// The geometry that [`Writer::shared`] named.
    pub(crate) fn shared<T: Shared + Clone>(&mut self) -> Result<T> {
        let found = self.geometry.get(usize::take(self)?).map(|it| &**it as &dyn Any);
        let found = found.and_then(|it| it.downcast_ref()).cloned();
        found.ok_or_else(|| Error::invalid("shape", "names geometry that is not there"))
    }

    #[inline]
    pub(crate) fn record(&mut self) -> Result<Self> {
        Ok(Self { bytes: self.blob()?, ..*self })
    }

    #[inline]
    pub(crate) fn finish(&self) -> Result<()> {
        check::holds("record", self.bytes.is_empty(), "has fields that this release does not know")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::stored;

    #[derive(Debug, PartialEq)]
    struct Old {
        list: Vec<u32>,
        size: f32,
    }
    stored! { struct Old { list, size } }

    #[derive(Debug, PartialEq)]
    struct New {
        list: Vec<u32>,
        size: f32,
        added: Option<Old>,
    }
    stored! { struct New { list, size, added } }

    fn convert<T: Stored>(value: &impl Stored) -> Result<T> {
        let mut to = Writer::default();
        value.put(&mut to);
        T::take(&mut Reader { bytes: &to.bytes, geometry: &[] })
    }

    #[test]
    fn a_record_can_gain_a_field() {
        for length in [0, 1, 127, 128, 20_000] {
            let old = Old { list: vec![0; length], size: 0.0 };
            let mut new: New = convert(&old).unwrap();
            assert_eq!(new, New { list: old.list.clone(), size: 0.0, added: None });
            new.added = Some(old);
            assert_eq!(convert::<New>(&new).unwrap(), new);
            assert!(convert::<Old>(&new).is_err());
        }
    }
}
