//! What a `src` names.

use std::{
    borrow::Cow,
    cell::RefCell,
    fmt::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use base64::Engine;
use rustc_hash::FxHashMap;

use super::decode::{self, Error};
use crate::{reactive::on_cleanup, view::private::AttributeText};

/// The start of the URL that stands for bytes in an attribute.
const BYTES: &str = "bytes:";

thread_local! {
    static REGISTRY: RefCell<Registry> = RefCell::default();
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Source {
    File(PathBuf),
    Url(Arc<str>),
    Bytes(Bytes),
}

/// Known by its number alone, so that looking it up does not read it.
#[derive(Clone)]
pub(super) struct Bytes(u64, Arc<[u8]>);

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Bytes {}

impl std::hash::Hash for Bytes {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl Source {
    /// A relative path is taken from the current directory as it is now.
    pub fn new(text: &str) -> Self {
        let bytes = text.strip_prefix(BYTES).and_then(|number| {
            let number = number.parse().ok()?;
            REGISTRY
                .with_borrow(|registry| Some(Bytes(number, registry.held.get(&number)?.0.clone())))
        });
        match bytes {
            Some(bytes) => Self::Bytes(bytes),
            None if text.starts_with("data:") || text.contains("://") => Self::Url(text.into()),
            None => Self::File(std::path::absolute(text).unwrap_or_else(|_| text.into())),
        }
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>, Error> {
        match self {
            Self::File(path) => decode::read(path).map(Cow::Owned),
            Self::Bytes(Bytes(_, bytes)) => Ok(Cow::Borrowed(bytes)),
            Self::Url(url) => {
                // RFC 2397
                let parts = url.strip_prefix("data:").and_then(|rest| rest.split_once(','));
                let (kind, data) = parts.ok_or(Error::Remote)?;
                let data = percent_encoding::percent_decode_str(data);
                if !kind.ends_with(";base64") {
                    return Ok(data.into());
                }
                let digits: Vec<_> =
                    data.filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
                Ok(base64::prelude::BASE64_STANDARD_NO_PAD.decode(digits)?.into())
            }
        }
    }

    /// Whether it can be named again. Bytes get a new number once no attribute holds them.
    pub fn may_return(&self) -> bool {
        let Self::Bytes(Bytes(number, _)) = self else { return true };
        REGISTRY.with_borrow(|registry| registry.held.contains_key(number))
    }

    /// The bytes that it keeps in memory.
    pub fn weight(&self) -> usize {
        match self {
            Self::File(path) => path.as_os_str().len(),
            Self::Url(url) => url.len(),
            Self::Bytes(Bytes(_, bytes)) => bytes.len(),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => write!(f, "`{}`", path.display()),
            Self::Url(url) if url.starts_with("data:") => write!(f, "`{url:.40}…`"),
            Self::Url(url) => write!(f, "`{url}`"),
            Self::Bytes(Bytes(_, bytes)) => write!(f, "given as {} bytes", bytes.len()),
        }
    }
}

/// The bytes that mounted attributes hold.
#[derive(Default)]
struct Registry {
    numbers: FxHashMap<Arc<[u8]>, u64>,
    /// Each number's bytes, and how many attributes hold them.
    held: FxHashMap<u64, (Arc<[u8]>, usize)>,
    last: u64,
}

impl Registry {
    fn hold(&mut self, bytes: &[u8]) -> u64 {
        let number = self.numbers.get(bytes).copied().unwrap_or_else(|| {
            let bytes = Arc::<[u8]>::from(bytes);
            self.last += 1;
            self.held.insert(self.last, (bytes.clone(), 0));
            self.numbers.insert(bytes, self.last);
            self.last
        });
        self.held.entry(number).and_modify(|(_, holders)| *holders += 1);
        number
    }

    fn release(&mut self, number: u64) {
        let Some((bytes, holders)) = self.held.get_mut(&number) else { return };
        *holders -= 1;
        if *holders == 0 {
            self.numbers.remove(bytes);
            self.held.remove(&number);
        }
    }
}

/// Gives `bytes` a number, the same for equal bytes, until the current binding runs again or ends.
fn register(bytes: &[u8]) -> u64 {
    let number = REGISTRY.with_borrow_mut(|registry| registry.hold(bytes));
    on_cleanup(move || _ = REGISTRY.try_with(|registry| registry.borrow_mut().release(number)));
    number
}

/// Marks the values that only `src` has a use for.
#[doc(hidden)]
pub struct File;

macro_rules! values {
    ($($value:ty $(: $length:ident)?),* => |$this:ident, $out:ident| $write:expr) => {$(
        #[diagnostic::do_not_recommend]
        impl$(<const $length: usize>)? AttributeText<File> for $value {
            fn write(&self, $out: &mut String) -> bool {
                let $this = self;
                $write.is_ok()
            }
        }
    )*};
}

values!([u8], &[u8], [u8; N]: N, &[u8; N]: N, Vec<u8>, Arc<[u8]>, std::rc::Rc<[u8]>
    => |bytes, out| write!(out, "{BYTES}{}", register(AsRef::as_ref(bytes))));
values!(Path, &Path, PathBuf, &PathBuf => |path, out| write!(out, "{}", path.display()));
