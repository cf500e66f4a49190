//! Typed elements out of buffers. All bounds are checked when an accessor is opened.

use gltf::json::accessor::sparse::Sparse;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::validation::{Checked, USize64};

use super::{File, Result, item};

/// `N` numbers for each element.
pub(super) struct Accessor<'a, const N: usize> {
    pub count: usize,
    /// Without them, every element is zero.
    dense: Option<Elements<'a, N>>,
    /// Rising indices, and the elements that stand in for those.
    sparse: Option<(Vec<u32>, Elements<'a, N>)>,
}

impl<const N: usize> Accessor<'_, N> {
    /// `index` is less than the count.
    pub(super) fn get(&self, index: usize) -> [f64; N] {
        if let Some((indices, values)) = &self.sparse
            && let Ok(at) = indices.binary_search(&(index as u32))
        {
            return values.get(at);
        }
        self.dense.as_ref().map_or([0.0; N], |dense| dense.get(index))
    }

    pub(super) fn has_data(&self) -> bool {
        self.dense.is_some() || self.sparse.is_some()
    }
}

#[derive(Clone, Copy)]
struct Format {
    component: ComponentType,
    is_normalized: bool,
}

impl Format {
    /// The number at the start of the bytes.
    fn read(self, bytes: &[u8]) -> f64 {
        let two = || [bytes[0], bytes[1]];
        let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        let (whole, most): (f64, f64) = match self.component {
            ComponentType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
            ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
            ComponentType::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
            ComponentType::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
            ComponentType::U32 => (u32::from_le_bytes(four()).into(), u32::MAX.into()),
            ComponentType::F32 => return f32::from_le_bytes(four()).into(),
        };
        // A signed type has two codes for −1.
        if self.is_normalized { (whole / most).max(-1.0) } else { whole }
    }

    fn is_index(self) -> bool {
        use ComponentType::{U8, U16, U32};
        matches!(self.component, U8 | U16 | U32) && !self.is_normalized
    }
}

struct Elements<'a, const N: usize> {
    bytes: &'a [u8],
    /// Bytes from one element to the next.
    stride: usize,
    format: Format,
}

impl<const N: usize> Elements<'_, N> {
    fn get(&self, index: usize) -> [f64; N] {
        let (element, size) = (&self.bytes[index * self.stride..], self.format.component.size());
        std::array::from_fn(|part| self.format.read(&element[part * size..]))
    }
}

/// Where some elements of an accessor lie.
struct Span {
    accessor: usize,
    view: usize,
    /// Bytes into the view.
    offset: u64,
    count: usize,
}

impl File<'_> {
    /// An accessor's count, which needs no buffer.
    pub(super) fn count(&self, index: usize) -> Result<usize> {
        let count = item(&self.document.accessors, "accessor", index)?.count.0;
        let count = u32::try_from(count).map_err(|_| fault(index, "its count is past 2³²"))?;
        Ok(count as usize)
    }

    pub(super) fn accessor<const N: usize>(&self, index: usize) -> Result<Accessor<'_, N>> {
        let (count, format) = (self.count(index)?, self.format(index)?);
        let declared = &self.document.accessors[index];
        // A 2 × 2 matrix has four numbers too, but pads its columns.
        if !matches!(declared.type_, Checked::Valid(it) if it.multiplicity() == N && it != Type::Mat2)
        {
            return Err(fault(index, &format!("its use needs a type with {N} numbers")));
        }
        let offset = declared.byte_offset.unwrap_or_default().0;
        let dense = declared.buffer_view.map(|view| {
            self.elements(&Span { accessor: index, view: view.value(), offset, count }, format)
        });
        let sparse = declared.sparse.as_ref().map(|it| self.sparse(index, it, format));
        Ok(Accessor { count, dense: dense.transpose()?, sparse: sparse.transpose()? })
    }

    /// One that must have an element for each of `count` things.
    pub(super) fn attribute<const N: usize>(
        &self,
        index: usize,
        count: usize,
    ) -> Result<Accessor<'_, N>> {
        match self.count(index)? {
            own if own == count => self.accessor(index),
            own => Err(fault(index, &format!("it has {own} elements, where {count} are needed"))),
        }
    }

    pub(super) fn check_indices(&self, index: usize) -> Result<()> {
        let is_index = self.format(index)?.is_index();
        if is_index { Ok(()) } else { Err(fault(index, "indices must be unsigned integers")) }
    }

    fn format(&self, index: usize) -> Result<Format> {
        let declared = item(&self.document.accessors, "accessor", index)?;
        let Checked::Valid(component) = declared.component_type else {
            return Err(fault(index, "its `componentType` is unknown"));
        };
        Ok(Format { component: component.0, is_normalized: declared.normalized })
    }

    fn sparse<const N: usize>(
        &self,
        accessor: usize,
        Sparse { count, indices, values, .. }: &Sparse,
        format: Format,
    ) -> Result<(Vec<u32>, Elements<'_, N>)> {
        let count = usize::try_from(count.0).unwrap_or(usize::MAX);
        self.spend(count)?;
        let span = |view, offset: USize64| Span { accessor, view, offset: offset.0, count };
        let index_format = match indices.component_type {
            Checked::Valid(it) => Some(Format { component: it.0, is_normalized: false }),
            Checked::Invalid => None,
        };
        let index_format = (index_format.filter(|it| it.is_index()))
            .ok_or_else(|| fault(accessor, "its sparse indices must be unsigned integers"))?;
        let places = span(indices.buffer_view.value(), indices.byte_offset);
        let places = self.elements::<1>(&places, index_format)?;
        let places: Vec<_> = (0..count).map(|at| places.get(at)[0] as u32).collect();
        let whole = self.count(accessor)?;
        if !places.is_sorted_by(|a, b| a < b) || places.last() >= Some(&(whole as u32)) {
            return Err(fault(accessor, "its sparse indices must rise, and stay below its count"));
        }
        Ok((places, self.elements(&span(values.buffer_view.value(), values.byte_offset), format)?))
    }

    fn elements<const N: usize>(&self, span: &Span, format: Format) -> Result<Elements<'_, N>> {
        let view = item(&self.document.buffer_views, "buffer view", span.view)?;
        let buffer = self.buffers.get(view.buffer.value())?;
        let bytes = part(buffer, view.byte_offset.unwrap_or_default().0, view.byte_length.0)
            .ok_or_else(|| {
                format!("has a buffer view, {}, that ends past its buffer", span.view)
            })?;
        let size = N * format.component.size();
        // Some exporters write 0 for elements that have no gaps.
        let stride = view.byte_stride.map(|it| it.0).filter(|&it| it != 0).unwrap_or(size);
        if stride < size {
            return Err(fault(span.accessor, "its elements are longer than their `byteStride`"));
        }
        let length = (span.count as u64)
            .checked_sub(1)
            .map_or(0, |last| last.saturating_mul(stride as u64).saturating_add(size as u64));
        let bytes = part(bytes, span.offset, length)
            .ok_or_else(|| fault(span.accessor, "it ends past its buffer view"))?;
        Ok(Elements { bytes, stride, format })
    }
}

fn part(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

pub(super) fn fault(accessor: usize, cause: &str) -> String {
    format!("has a fault in accessor {accessor}: {cause}")
}
