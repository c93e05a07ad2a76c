//! glTF 2.0 models.
//!
//! Loading checks every index and size, and leaves plain data that cannot fail later. The gltf crate
//! supplies the schema; its own validation panics on some bad files, so it is not used.

mod accessor;
mod animation;
mod container;
mod deform;
mod file;
mod material;
mod mesh;
mod node;
mod pose;
mod uri;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use animation::Clip;
pub use pose::{PartTransform, PlacedModel};

use file::File;

/// A loaded `.gltf` or `.glb` file. Clones share the data, and only clones are equal.
#[derive(Clone)]
pub struct Model(Arc<Contents>);

struct Contents {
    /// Each after its parent.
    nodes: Vec<node::Node>,
    meshes: Vec<Vec<mesh::Primitive>>,
    skins: Vec<node::Skin>,
    clips: Vec<Clip>,
    ignored_extensions: Vec<String>,
}

/// Why a model could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot load {file}: {cause}")]
pub struct ModelError {
    /// The model's path, or what stands for it.
    pub file: String,
    /// What is wrong, and where in the file.
    pub cause: String,
}

/// The cause of a [`ModelError`].
type Fault = String;

/// Says where a fault lies, as in `mesh 3: accessor 7: …`.
fn within<T>(
    what: &str,
    index: usize,
    work: impl FnOnce() -> Result<T, Fault>,
) -> Result<T, Fault> {
    work().map_err(|fault| format!("{what} {index}: {fault}"))
}

impl Model {
    /// Reads a file, and the files that it refers to. Those must lie under `folder`, or else under the
    /// model's own folder.
    pub fn load(path: &Path, folder: Option<&Path>) -> Result<Self, ModelError> {
        let base =
            path.parent().filter(|base| !base.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let folders = file::Folders { base, allowed: folder.unwrap_or(base) };
        let model = file::read(path).and_then(|bytes| Self::parse(&bytes, Some(folders)));
        model.map_err(|cause| ModelError { file: path.display().to_string(), cause })
    }

    /// Reads a model from memory. It may refer to files only if there is a `folder` to find them under.
    pub fn from_bytes(bytes: &[u8], folder: Option<&Path>) -> Result<Self, ModelError> {
        let model = Self::parse(bytes, folder.map(|base| file::Folders { base, allowed: base }));
        model.map_err(|cause| ModelError {
            file: format!("a model of {} bytes", bytes.len()),
            cause,
        })
    }

    fn parse(bytes: &[u8], folders: Option<file::Folders>) -> Result<Self, Fault> {
        let file = File::open(bytes, folders)?;
        let (nodes, places) = node::read_nodes(&file)?;
        mesh::check_triangle_count(&file, &nodes)?;
        let meshes = mesh::read_meshes(&file, &material::read_materials(&file)?)?;
        let skins = node::read_skins(&file, &places)?;
        for node in &nodes {
            node.check_joints(&meshes, &skins)?;
        }
        let clips = animation::read_clips(&file, &places)?;
        let ignored_extensions = file.ignored_extensions();
        Ok(Self(Arc::new(Contents { nodes, meshes, skins, clips, ignored_extensions })))
    }

    /// The names of the default scene's nodes that have one, each after its parent's.
    pub fn part_names(&self) -> impl Iterator<Item = &str> {
        self.0.nodes.iter().filter(|node| node.in_scene).filter_map(|node| node.name.as_deref())
    }

    /// Its animations.
    pub fn clips(&self) -> &[Clip] {
        &self.0.clips
    }

    /// The extensions that the file uses, and that it is drawn without.
    pub fn ignored_extensions(&self) -> &[String] {
        &self.0.ignored_extensions
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("nodes", &self.0.nodes.len())
            .field("clips", &self.0.clips.len())
            .finish()
    }
}
