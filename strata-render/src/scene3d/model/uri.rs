//! The two kinds of URI that a model may hold (glTF 2.0, section 2.8).

use std::path::{Component, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::Fault;

pub(super) enum Uri {
    Data(Vec<u8>),
    /// It may still lead out of the model's folder.
    Relative(PathBuf),
}

impl Uri {
    /// Forgives stray white space and backslashes, as the specification recommends.
    pub fn parse(uri: &str) -> Result<Self, Fault> {
        let trimmed = uri.trim_matches(|c| c <= ' ');
        let scheme = trimmed.split_once(':').filter(|(scheme, _)| !scheme.contains(['/', '\\']));
        if let Some((_, data)) = scheme.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("data")) {
            return decode_data(data).map(Self::Data);
        }
        let tidied = trimmed.replace(['\t', '\n', '\r'], "").replace('\\', "/");
        let path = PathBuf::from(&*percent_decode_str(&tidied).decode_utf8_lossy());
        let is_absolute =
            matches!(path.components().next(), Some(Component::Prefix(_) | Component::RootDir));
        match scheme.is_some() || is_absolute {
            true => Err(format!("\"{uri}\" is not a relative path")),
            false => Ok(Self::Relative(path)),
        }
    }
}

/// What follows `data:` (RFC 2397).
fn decode_data(data: &str) -> Result<Vec<u8>, Fault> {
    let (kind, payload) = data.split_once(',').ok_or("its data URI has no comma")?;
    let mut bytes: Vec<u8> = percent_decode_str(payload).collect();
    if !kind.to_ascii_lowercase().ends_with(";base64") {
        return Ok(bytes);
    }
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    let unpadded = bytes.iter().rposition(|&byte| byte != b'=').map_or(0, |last| last + 1);
    STANDARD_NO_PAD
        .decode(&bytes[..unpadded])
        .map_err(|error| format!("its data URI is broken: {error}"))
}
