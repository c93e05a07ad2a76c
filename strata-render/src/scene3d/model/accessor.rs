//! Reads accessors: strided, quantised or sparse (glTF 2.0, section 3.6.2).

use gltf::json::accessor::ComponentType;
use gltf::json::{self, Index};

use super::file::{File, item, valid};
use super::{Fault, within};

/// An accessor with no buffer view takes no space in the file, so its count needs a limit of its own.
const MAX_ZEROS: u64 = 1 << 24;

/// What an accessor's numbers are read as.
pub(super) trait Component: Copy + Default {
    /// `None` for a number that the type cannot hold.
    fn from_number(number: f64) -> Option<Self>;
}

impl Component for f32 {
    fn from_number(number: f64) -> Option<Self> {
        Some(number as f32)
    }
}

impl Component for u32 {
    fn from_number(number: f64) -> Option<Self> {
        Some(number as u32).filter(|&whole| f64::from(whole) == number)
    }
}

/// How elements lie in a buffer view.
struct Layout {
    view: Index<json::buffer::View>,
    offset: u64,
    count: u64,
    component: ComponentType,
    normalized: bool,
    /// The numbers in an element.
    width: usize,
}

impl File<'_> {
    /// The number of an accessor's elements, and of the numbers in each.
    pub fn shape_of(&self, accessor: usize) -> Result<(u64, usize), Fault> {
        let found = item(&self.root.accessors, "accessor", accessor)?;
        Ok((
            found.count.0,
            within("accessor", accessor, || valid(&found.type_, "type"))?.multiplicity(),
        ))
    }

    /// The elements of an accessor that has `N` numbers in each.
    pub fn elements<T: Component, const N: usize>(
        &self,
        accessor: usize,
    ) -> Result<Vec<[T; N]>, Fault> {
        let (count, width) = self.shape_of(accessor)?;
        let found = &self.root.accessors[accessor];
        within("accessor", accessor, || {
            if width != N {
                return Err(format!(
                    "it has {width} numbers in each element, where {N} are needed"
                ));
            }
            let (component, normalized) =
                (valid(&found.component_type, "component type")?.0, found.normalized);
            let offset = found.byte_offset.map_or(0, |offset| offset.0);
            let mut elements = match found.buffer_view {
                Some(view) => {
                    self.read(Layout { view, offset, count, component, normalized, width })?
                }
                None if count > MAX_ZEROS => {
                    return Err(format!("it has {count} elements, but no buffer view"));
                }
                None => {
                    self.spend::<[T; N]>(count).map(|()| vec![[T::default(); N]; count as usize])?
                }
            };
            if let Some(json::accessor::sparse::Sparse { count, indices, values, .. }) =
                &found.sparse
            {
                let (view, offset, count) = (values.buffer_view, values.byte_offset.0, count.0);
                let values =
                    self.read(Layout { view, offset, count, component, normalized, width })?;
                let (view, offset) = (indices.buffer_view, indices.byte_offset.0);
                let component = valid(&indices.component_type, "sparse component type")?.0;
                let indices = self.read::<u32, 1>(Layout {
                    view,
                    offset,
                    count,
                    component,
                    normalized: false,
                    width: 1,
                })?;
                for ([index], value) in indices.into_iter().zip(values) {
                    item(&elements, "sparse index", index as usize)?;
                    elements[index as usize] = value;
                }
            }
            Ok(elements)
        })
    }

    fn read<T: Component, const N: usize>(&self, layout: Layout) -> Result<Vec<[T; N]>, Fault> {
        let (bytes, stride) = self.view(layout.view)?;
        let size = layout.component.size();
        let stride = stride.filter(|&stride| stride != 0).unwrap_or(size * layout.width);
        let span = u128::from(layout.count.saturating_sub(1)) * stride as u128
            + (size * layout.width) as u128;
        if layout.count > 0 && u128::from(layout.offset) + span > bytes.len() as u128 {
            return Err("it runs past the end of its buffer view".into());
        }
        self.spend::<[T; N]>(layout.count)?;
        let mut elements = vec![[T::default(); N]; layout.count as usize];
        for (index, element) in elements.iter_mut().enumerate() {
            let stored = bytes[layout.offset as usize + index * stride..].chunks(size);
            for (value, stored) in element.iter_mut().zip(stored) {
                let number = decode(stored, layout.component, layout.normalized);
                *value =
                    T::from_number(number).ok_or_else(|| format!("{number} is not an index"))?;
            }
        }
        Ok(elements)
    }
}

#[inline]
fn decode(bytes: &[u8], component: ComponentType, normalized: bool) -> f64 {
    let (number, largest) = match component {
        ComponentType::I8 => (f64::from(bytes[0] as i8), f64::from(i8::MAX)),
        ComponentType::U8 => (f64::from(bytes[0]), f64::from(u8::MAX)),
        ComponentType::I16 => {
            (f64::from(i16::from_le_bytes([bytes[0], bytes[1]])), f64::from(i16::MAX))
        }
        ComponentType::U16 => {
            (f64::from(u16::from_le_bytes([bytes[0], bytes[1]])), f64::from(u16::MAX))
        }
        ComponentType::U32 => (
            f64::from(u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
            f64::from(u32::MAX),
        ),
        ComponentType::F32 => {
            return f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into();
        }
    };
    if normalized { (number / largest).max(-1.0) } else { number }
}
