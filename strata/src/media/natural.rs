//! The size that a picture's attributes give it.

use strata_layout::Replaced;
use strata_style::geom::Size;

/// The size of a picture that states none (CSS 2.1 §10.3.2).
pub(super) const DEFAULT_SIZE: Size = Size::new(300.0, 150.0);

/// The size of a `viewBox`, if it is valid.
pub(super) fn view_box_size(text: Option<&str>) -> Option<Size> {
    let numbers =
        text?.split(|c: char| c == ',' || c.is_whitespace()).filter(|part| !part.is_empty());
    let mut sides = numbers
        .skip(2)
        .map(|side| side.parse().ok().filter(|side: &f32| side.is_normal() && *side > 0.0));
    Some(Size::new(sides.next()??, sides.next()??))
}

/// The natural size that a root's attributes give (SVG 2 §8.12). `em` is its font size.
pub(super) fn natural_size<'a>(attribute: impl Fn(&str) -> Option<&'a str>, em: f32) -> Replaced {
    let length = |name| {
        const UNITS: [(&str, f32); 6] = [
            ("px", 1.0),
            ("pt", 96.0 / 72.0),
            ("pc", 16.0),
            ("in", 96.0),
            ("cm", 96.0 / 2.54),
            ("mm", 96.0 / 25.4),
        ];
        let text = attribute(name)?.trim();
        let mut units = UNITS.into_iter().chain([("rem", 16.0), ("em", em), ("", 1.0)]);
        let (number, unit) =
            units.find_map(|(suffix, unit)| Some((text.strip_suffix(suffix)?, unit)))?;
        number
            .parse::<f32>()
            .ok()
            .filter(|number| number.is_finite() && *number >= 0.0)
            .map(|n| n * unit)
    };
    let (width, height) = (length("width"), length("height"));
    let shape = width.zip(height).map(|(width, height)| Size::new(width, height));
    let shape = shape.or_else(|| view_box_size(attribute("viewBox")));
    Replaced { width, height, ratio: shape.map(|size| size.width / size.height) }
}
