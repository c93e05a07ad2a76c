//! A glTF file's JSON and buffers, and the rules for what it may read.

use std::borrow::Cow;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde_json::Value;

use super::uri::Uri;
use super::{Fault, container, within};

/// The most that a model and the files that it refers to may hold together.
const MAX_FILE_BYTES: u64 = 2 << 30;
/// The most that they may unpack to, since a small file can ask for any amount.
const MAX_UNPACKED_BYTES: u64 = 6 << 30;

/// The one extension that a file may require although it is not read: glass is drawn opaque.
const TRANSMISSION: &str = "KHR_materials_transmission";
const SUPPORTED_EXTENSIONS: [&str; 10] = [
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

#[derive(Clone, Copy)]
pub(super) struct Folders<'a> {
    /// What URIs are relative to.
    pub base: &'a Path,
    /// What they must stay under.
    pub allowed: &'a Path,
}

pub(super) struct File<'a> {
    pub root: json::Root,
    /// The same JSON, for extensions.
    pub raw: Value,
    buffers: Vec<Cow<'a, [u8]>>,
    folders: Option<Folders<'a>>,
    bytes_read: AtomicU64,
    bytes_unpacked: AtomicU64,
}

/// Reads a regular file: a pipe or a device might never end.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    let metadata = path.metadata().map_err(|error| error.to_string())?;
    if !metadata.is_file() {
        return Err("it is not a regular file".into());
    }
    check_file_size(metadata.len())?;
    std::fs::read(path).map_err(|error| error.to_string())
}

fn check_file_size(bytes: u64) -> Result<(), Fault> {
    if bytes > MAX_FILE_BYTES {
        Err("the model is larger than the limit of 2 GiB".into())
    } else {
        Ok(())
    }
}

/// The item that an index names.
pub(super) fn item<'a, T>(items: &'a [T], what: &str, index: usize) -> Result<&'a T, Fault> {
    items
        .get(index)
        .ok_or_else(|| format!("{what} {index} is out of range, as there are {}", items.len()))
}

/// The value of an enumeration.
pub(super) fn valid<T: Copy>(value: &Checked<T>, what: &str) -> Result<T, Fault> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(format!("its {what} is not one that glTF defines")),
    }
}

/// The numbers of a JSON array, if it has `N`.
pub(super) fn numbers<const N: usize>(value: &Value) -> Option<[f32; N]> {
    let items: &[Value; N] = value.as_array()?.as_slice().try_into().ok()?;
    Some(items.each_ref().map(|item| number(item).unwrap_or(0.0)))
}

pub(super) fn number(value: &Value) -> Option<f32> {
    value.as_f64().map(|number| number as f32)
}

pub(super) fn index(value: &Value) -> Option<usize> {
    value.as_u64().map(|index| index.try_into().unwrap_or(usize::MAX))
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8], folders: Option<Folders<'a>>) -> Result<Self, Fault> {
        check_file_size(bytes.len() as u64)?;
        let (text, binary) = container::split(bytes)?;
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let mut raw: Value =
            serde_json::from_slice(text).map_err(|error| format!("its JSON is broken: {error}"))?;
        for required in raw["extensionsRequired"].as_array().into_iter().flatten() {
            if !required
                .as_str()
                .is_some_and(|name| SUPPORTED_EXTENSIONS.contains(&name) || name == TRANSMISSION)
            {
                return Err(format!(
                    "it requires the extension {required}, which is not supported"
                ));
            }
        }
        check_version(&raw["asset"])?;
        normalize(&mut raw);
        fill_optional_fields(&mut raw);
        let root = serde_json::from_value(raw.clone())
            .map_err(|error| format!("it breaks glTF's schema: {error}"))?;
        let bytes_read = AtomicU64::new(bytes.len() as u64);
        let mut file = Self {
            root,
            raw,
            buffers: Vec::new(),
            folders,
            bytes_read,
            bytes_unpacked: AtomicU64::new(0),
        };
        for (index, buffer) in file.root.buffers.iter().enumerate() {
            let data = within("buffer", index, || {
                let data: Cow<[u8]> = match (&buffer.uri, binary) {
                    (Some(uri), _) => file.fetch(uri)?.into(),
                    (None, Some(binary)) if index == 0 => binary.into(),
                    _ => return Err("it has no URI, and there is no binary chunk for it".into()),
                };
                match data.len() as u64 {
                    length if length >= buffer.byte_length.0 => Ok(data),
                    length => Err(format!(
                        "it is truncated, with {length} of {} bytes",
                        buffer.byte_length.0
                    )),
                }
            })?;
            file.buffers.push(data);
        }
        Ok(file)
    }

    /// The extensions that it uses, but that are not read.
    pub fn ignored_extensions(&self) -> Vec<String> {
        let used = self.root.extensions_used.iter();
        used.filter(|name| !SUPPORTED_EXTENSIONS.contains(&name.as_str())).cloned().collect()
    }

    /// The bytes of a `data:` URI, or of a file under the allowed folder.
    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>, Fault> {
        let relative = match Uri::parse(uri)? {
            Uri::Data(bytes) => return Ok(bytes),
            Uri::Relative(path) => path,
        };
        let folders =
            self.folders.ok_or_else(|| format!("there is no folder to find \"{uri}\" in"))?;
        let unreadable = |error: &dyn std::fmt::Display| format!("cannot read \"{uri}\": {error}");
        // Resolving both paths also catches a link that leads out.
        let path =
            folders.base.join(relative).canonicalize().map_err(|error| unreadable(&error))?;
        if !folders.allowed.canonicalize().is_ok_and(|allowed| path.starts_with(allowed)) {
            return Err(format!("\"{uri}\" lies outside {}", folders.allowed.display()));
        }
        let bytes = read(&path).map_err(|error| unreadable(&error))?;
        check_file_size(
            self.bytes_read.fetch_add(bytes.len() as u64, Ordering::Relaxed) + bytes.len() as u64,
        )?;
        Ok(bytes)
    }

    /// The bytes of a buffer view, and its stride.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>), Fault> {
        let view = item(&self.root.buffer_views, "buffer view", index.value())?;
        within("buffer view", index.value(), || {
            let buffer = item(&self.buffers, "buffer", view.buffer.value())?;
            let start = view.byte_offset.map_or(0, |offset| offset.0);
            match start.checked_add(view.byte_length.0).filter(|&end| end <= buffer.len() as u64) {
                Some(end) => Ok((
                    &buffer[start as usize..end as usize],
                    view.byte_stride.map(|stride| stride.0),
                )),
                None => Err("it runs past the end of its buffer".into()),
            }
        })
    }

    /// Accounts for `count` values of a type before they are allocated.
    pub fn spend<T>(&self, count: u64) -> Result<(), Fault> {
        let bytes = count.saturating_mul(size_of::<T>() as u64).min(MAX_UNPACKED_BYTES + 1);
        match self.bytes_unpacked.fetch_add(bytes, Ordering::Relaxed) + bytes {
            ..=MAX_UNPACKED_BYTES => Ok(()),
            _ => Err("the model unpacks to more than the limit of 6 GiB".into()),
        }
    }
}

fn check_version(asset: &Value) -> Result<(), Fault> {
    if !asset["version"].as_str().is_some_and(|version| version.starts_with("2.")) {
        return Err("it is not glTF 2".into());
    }
    match asset["minVersion"].as_str() {
        None | Some("2.0") => Ok(()),
        Some(least) => Err(format!("it needs glTF {least}, and only 2.0 is supported")),
    }
}

/// glTF lets an integer be written as `100.0` and `extras` be of any type, but the gltf crate does not.
fn normalize(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            // Past this, not every integer has an `f64`.
            let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..9e15).contains(number);
            if let Some(whole) = number.as_f64().filter(is_whole) {
                *value = (whole as u64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(normalize),
        Value::Object(fields) => {
            fields.remove("extras");
            fields.values_mut().for_each(normalize);
        }
        _ => {}
    }
}

/// glTF lets a scene have no nodes and a channel no node, but the gltf crate does not.
fn fill_optional_fields(raw: &mut Value) {
    fn items<'a>(
        parent: &'a mut Value,
        key: &str,
    ) -> impl Iterator<Item = &'a mut Value> + use<'a> {
        parent.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
    }
    for scene in items(raw, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for channels in items(raw, "animations")
        .filter_map(|animation| animation.get_mut("channels")?.as_array_mut())
    {
        channels.retain(|channel| !channel["target"]["node"].is_null());
    }
}
