//! Loads models, textures and panoramas off the UI thread, once for all who use them at a time.

use std::{
    borrow::Cow,
    cell::RefCell,
    fmt,
    hash::{Hash, Hasher},
    path::{Path, PathBuf},
    sync::Arc,
};

use rustc_hash::FxHashMap;
use strata_render::scene3d::{Encoding, EnvironmentMap, Model, ModelError, Texture, TextureError};

use super::values::converts;
use crate::{
    media::read_image,
    reactive::{Live, Owner, Signal, memo, on_cleanup, signal, spawn_background},
    report::report,
};

/// A file, from its path or its bytes. A relative path starts at the working directory.
#[derive(Clone)]
pub struct Source(Origin);

#[derive(Clone)]
enum Origin {
    Path(Arc<Path>),
    Bytes(Arc<dyn AsRef<[u8]> + Send + Sync>),
}

converts! { Source:
    path = &Path => Self(Origin::Path(path.into()));
    path = PathBuf => path.as_path().into();
    path = &str => Path::new(path).into();
    path = String => path.as_str().into();
    bytes = &'static [u8] => Self(Origin::Bytes(Arc::new(bytes)));
    bytes = Vec<u8> => Self(Origin::Bytes(Arc::new(bytes)));
    bytes = Arc<[u8]> => Self(Origin::Bytes(Arc::new(bytes)));
}

impl<const N: usize> From<&'static [u8; N]> for Source {
    fn from(bytes: &'static [u8; N]) -> Self {
        bytes.as_slice().into()
    }
}

impl Source {
    fn contents(&self) -> Result<&[u8], &Path> {
        match &self.0 {
            Origin::Bytes(bytes) => Ok((**bytes).as_ref()),
            Origin::Path(path) => Err(path),
        }
    }

    fn decode<T>(
        &self,
        decode: impl FnOnce(&[u8]) -> Result<T, TextureError>,
    ) -> Result<T, ModelError> {
        let bytes = match self.contents() {
            Ok(bytes) => Ok(Cow::from(bytes)),
            Err(path) => read_image(path).map(Cow::from).map_err(|error| error.to_string()),
        };
        let decoded = bytes.and_then(|bytes| decode(&bytes).map_err(|error| error.to_string()));
        decoded.map_err(|cause| ModelError { file: format!("{self:?}"), cause })
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        match (self.contents(), other.contents()) {
            (Ok(a), Ok(b)) if std::ptr::eq(a, b) => true,
            (a, b) => a == b,
        }
    }
}

impl Eq for Source {}

impl Hash for Source {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.contents().map(<[u8]>::len).hash(state);
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.contents() {
            Ok(bytes) => write!(f, "a file of {} bytes", bytes.len()),
            Err(path) => write!(f, "{}", path.display()),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Request {
    /// With the folder that it may read under.
    Model(Source, Option<PathBuf>),
    Texture(Source, Encoding),
    Panorama(Source),
}

#[derive(Clone, PartialEq)]
pub(super) enum Asset {
    Model(Model),
    Texture(Texture),
    Panorama(EnvironmentMap),
}

/// `None` while it loads.
pub(super) type Loaded = Option<Result<Asset, ModelError>>;

struct Entry {
    users: usize,
    owner: Owner,
    loaded: Signal<Loaded>,
}

thread_local! {
    static IN_USE: RefCell<FxHashMap<Request, Entry>> = RefCell::default();
}

impl Request {
    fn load(&self) -> Result<Asset, ModelError> {
        match self {
            Self::Model(source, folder) => match source.contents() {
                Ok(bytes) => Model::from_bytes(bytes, folder.as_deref()).map(Asset::Model),
                Err(path) => Model::load(path, folder.as_deref()).map(Asset::Model),
            },
            Self::Texture(source, encoding) => {
                source.decode(|file| Texture::decode(file, *encoding)).map(Asset::Texture)
            }
            Self::Panorama(source) => source.decode(EnvironmentMap::decode).map(Asset::Panorama),
        }
    }
}

/// Follows whatever `request` asks for. A failure is also reported, once.
pub(super) fn watch(request: impl FnMut() -> Option<Request> + 'static) -> Live<Loaded> {
    let request = memo(request);
    let slot = memo(move || request.get().map(acquire));
    memo(move || slot.get().and_then(Signal::get))
}

/// Keeps an asset until the current owner ends.
fn acquire(request: Request) -> Signal<Loaded> {
    let shared = IN_USE.with_borrow_mut(|in_use| {
        let entry = in_use.get_mut(&request)?;
        entry.users += 1;
        Some(entry.loaded)
    });
    let loaded = shared.unwrap_or_else(|| {
        let (owner, job) = (Owner::root(), request.clone());
        let loaded = owner.run(|| {
            let loaded = signal(None);
            let finish = move |result: Result<Asset, ModelError>| {
                result.as_ref().err().into_iter().for_each(report);
                loaded.set(Some(result));
            };
            spawn_background(move || job.load(), finish);
            loaded
        });
        IN_USE.with_borrow_mut(|in_use| {
            in_use.insert(request.clone(), Entry { users: 1, owner, loaded })
        });
        loaded
    });
    on_cleanup(move || {
        let unused = IN_USE.with_borrow_mut(|in_use| {
            let entry = in_use.get_mut(&request)?;
            entry.users -= 1;
            if entry.users == 0 { in_use.remove(&request) } else { None }
        });
        unused.into_iter().for_each(|entry| entry.owner.dispose());
    });
    loaded
}
