//! The parts of `transition` and `animation`.

use super::{Read, Reader, factor};
use crate::{
    compiled::Token,
    property::PropertySet,
    types::{Easing, Iterations},
};

impl Read for PropertySet {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.keyword(&[("all", Self::FULL), ("none", Self::EMPTY)]).or_else(|| {
            let mut set = Self::EMPTY;
            let named =
                |token| if let Token::Named(property) = token { Some(property) } else { None };
            while let Some(property) = reader.take(named) {
                set.insert(property);
            }
            (set != Self::EMPTY).then_some(set)
        })
    }
}

impl Read for Easing {
    fn read(reader: &mut Reader) -> Option<Self> {
        let named = reader.keyword(&[
            ("linear", Self::CubicBezier([0.0, 0.0, 1.0, 1.0])),
            ("ease", Self::EASE),
            ("ease-in", Self::CubicBezier([0.42, 0.0, 1.0, 1.0])),
            ("ease-out", Self::CubicBezier([0.0, 0.0, 0.58, 1.0])),
            ("ease-in-out", Self::CubicBezier([0.42, 0.0, 0.58, 1.0])),
            ("step-start", Self::Steps { count: 1, at_start: true }),
            ("step-end", Self::Steps { count: 1, at_start: false }),
        ]);
        named.or_else(|| {
            reader.function(|name, arguments| match name {
                "cubic-bezier" => {
                    let points: [f32; 4] = arguments.items(Reader::number)?[..].try_into().ok()?;
                    let in_range = [points[0], points[2]].iter().all(|x| (0.0..=1.0).contains(x));
                    in_range.then_some(Self::CubicBezier(points))
                }
                "steps" => {
                    let count =
                        arguments.read::<i32>()?.try_into().ok().filter(|&count| count > 0)?;
                    let jumps = [
                        ("start", true),
                        ("jump-start", true),
                        ("end", false),
                        ("jump-end", false),
                    ];
                    let at_start =
                        arguments.after_comma(|reader| reader.keyword(&jumps)).unwrap_or(false);
                    Some(Self::Steps { count, at_start })
                }
                _ => None,
            })
        })
    }
}

impl Read for Iterations {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.keyword(&[("infinite", f32::INFINITY)]).or_else(|| factor(reader)).map(Self)
    }
}
