//! Shaders that are written in markup.

use naga::{
    ShaderStage,
    front::{glsl, wgsl},
    valid::{Capabilities, ValidationFlags, Validator},
};

use super::Checked;

/// Checks the literal of the prop `wgsl`, `vertex` or `fragment`.
pub fn check(prop: &str, code: &str) -> Checked {
    let code = code.strip_prefix('\u{feff}').unwrap_or(code);
    let from_glsl = |stage: ShaderStage| {
        glsl::Frontend::default().parse(&stage.into(), code).map_err(|why| why.emit_to_string(code))
    };
    let module = match prop {
        "vertex" => from_glsl(ShaderStage::Vertex),
        "fragment" => from_glsl(ShaderStage::Fragment),
        _ => wgsl::parse_str(code).map_err(|why| why.emit_to_string(code)),
    };
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
    let checked = module
        .and_then(|module| validator.validate(&module).map_err(|why| why.emit_to_string(code)));
    checked.map(drop).map_err(|why| format!("this shader is invalid:\n{}", why.trim_end()))
}

#[cfg(test)]
mod tests {
    use super::check;

    #[test]
    fn a_mistake_is_quoted_and_a_byte_order_mark_is_none() {
        assert_eq!(check("wgsl", "\u{feff}fn one() -> f32 {\r\n return 1.0; }"), Ok(()));
        assert!(check("wgsl", "fn one() -> f32 { return uno; }").unwrap_err().contains("uno"));
        assert!(
            check("fragment", "#version 450\nvoid main() { uno; }").unwrap_err().contains("uno")
        );
    }
}
