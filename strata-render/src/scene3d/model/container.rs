//! Splits a `.glb` file into its chunks (glTF 2.0, chapter 4).

use super::Fault;

const HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;

/// The JSON, and the binary chunk if it is a `.glb` that has one.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Fault> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let stated = word(bytes, 8).unwrap_or(HEADER);
    let mut rest = bytes.get(HEADER..stated).ok_or_else(|| {
        format!("it is truncated: it has {} bytes, and its header says {stated}", bytes.len())
    })?;
    if word(bytes, 4) != Some(2) {
        return Err("its container is not of version 2".into());
    }
    let (mut json, mut binary) = (None, None);
    while !rest.is_empty() && binary.is_none() {
        let data = word(rest, 0).and_then(|length| rest.get(CHUNK_HEADER..)?.get(..length));
        let data = data.ok_or("a chunk runs past the end of its container")?;
        match &rest[4..CHUNK_HEADER] {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => binary = Some(data),
            // Extensions may add chunks, which must be skipped.
            _ => {}
        }
        rest = &rest[CHUNK_HEADER + data.len()..];
    }
    Ok((json.ok_or("its container does not start with JSON")?, binary))
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
