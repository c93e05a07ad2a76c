//! Numbers, lengths, angles and times, with `calc()` and its kin (CSS Values 4, 10).

use super::{Read, Reader};
use crate::{
    Angle,
    cascade::Needs,
    compiled::{Token, Unit},
    types::{Calc, FontFamily, LengthPercentage, Seconds},
};

/// Where Chromium's lengths saturate. It keeps sums of lengths finite.
const LIMIT: f32 = 33_554_432.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Length,
    /// Or a mix with a percentage in it.
    Percentage,
    Angle,
    Time,
}

#[derive(Clone, Copy)]
struct Quantity {
    kind: Kind,
    value: Calc,
}

impl Quantity {
    fn new(kind: Kind, value: f32) -> Self {
        Self { kind, value: Calc::new(value, 0.0) }
    }

    fn is_limited(self) -> bool {
        self.value.min.is_finite() || self.value.max.is_finite()
    }

    fn constant(self) -> Option<f32> {
        (self.value.fraction == 0.0).then(|| self.value.resolve(0.0))
    }

    fn of_kind(self, kind: Kind) -> Option<f32> {
        let is_bare_zero = self.kind == Kind::Number && self.value.px == 0.0 && kind != Kind::Time;
        (self.kind == kind || is_bare_zero).then(|| self.value.resolve(0.0))
    }

    fn common_kind(self, other: Self) -> Option<Kind> {
        match (self.kind, other.kind) {
            (Kind::Length, Kind::Percentage) | (Kind::Percentage, Kind::Length) => {
                Some(Kind::Percentage)
            }
            (a, b) => (a == b).then_some(a),
        }
    }

    fn scaled(self, factor: f32) -> Self {
        let Calc { px, fraction, min, max } = self.value;
        // Zero times infinity is zero here: `calc(infinity * 1px)` has no percentage in it.
        let times = |value: f32| if value == 0.0 || factor == 0.0 { 0.0 } else { value * factor };
        let mut value = Calc::new(times(px), times(fraction));
        if self.is_limited() {
            (value.min, value.max) = (times(min).min(times(max)), times(min).max(times(max)));
        }
        Self { value, ..self }
    }

    fn plus(self, other: Self) -> Option<Self> {
        let kind = self.common_kind(other)?;
        let (mut value, addend) =
            if other.is_limited() { (other.value, self) } else { (self.value, other) };
        if self.is_limited() || other.is_limited() {
            let shift = addend.constant()?;
            (value.px, value.min, value.max) =
                (value.px + shift, value.min + shift, value.max + shift);
        } else {
            value = Calc::new(value.px + addend.value.px, value.fraction + addend.value.fraction);
        }
        Some(Self { kind, value })
    }

    /// Fails where the result would have more than one slope, as in `min(50%, 100% - 2rem)`.
    fn min(self, other: Self) -> Option<Self> {
        let kind = self.common_kind(other)?;
        let capped = |value: Calc, cap: f32| Calc {
            min: value.min.min(cap),
            max: value.max.min(cap),
            ..value
        };
        let value = match (self.constant(), other.constant()) {
            (Some(a), Some(b)) => Calc::new(a.min(b), 0.0),
            (Some(cap), None) => capped(other.value, cap),
            (None, Some(cap)) => capped(self.value, cap),
            (None, None) => {
                let (a, b) = (self.value, other.value);
                let never_cross = (a.px - b.px) * (a.fraction - b.fraction) >= 0.0;
                (never_cross && !self.is_limited() && !other.is_limited()).then_some(())?;
                if a.px + a.fraction < b.px + b.fraction { a } else { b }
            }
        };
        Some(Self { kind, value })
    }

    fn max(self, other: Self) -> Option<Self> {
        Some(self.scaled(-1.0).min(other.scaled(-1.0))?.scaled(-1.0))
    }
}

impl Reader<'_> {
    fn quantity(&mut self) -> Option<Quantity> {
        let this = *self;
        let Quantity { kind, mut value } = self
            .take(|token| match token {
                Token::Number(number) => Some(Quantity::new(Kind::Number, number)),
                Token::Measure(number, unit) => this.measure(number, unit),
                _ => None,
            })
            .or_else(|| self.function(|name, arguments| arguments.maths(name)))?;
        (value.px, value.fraction) =
            (value.px.clamp(-LIMIT, LIMIT), value.fraction.clamp(-LIMIT, LIMIT));
        (!value.px.is_nan() && !value.fraction.is_nan()).then_some(Quantity { kind, value })
    }

    fn measure(&self, number: f32, unit: Unit) -> Option<Quantity> {
        let (font_size, context) = (self.style.font_size(), self.context);
        let hundredth = |needs, size: f32| {
            context.need(needs);
            size / 100.0
        };
        let viewport = context.viewport;
        // `ch` and `ex` are those of the bundled fonts.
        let is_monospace = self.style.font_family().first() == Some(&FontFamily::Monospace);
        let pixels = match unit {
            Unit::Px => 1.0,
            Unit::Em => font_size,
            Unit::Ch => font_size * if is_monospace { 0.6 } else { 0.625 },
            Unit::Ex => font_size * if is_monospace { 0.55 } else { 0.545 },
            Unit::Lh => self.style.line_height().resolve(font_size).unwrap_or(font_size * 1.21),
            Unit::Vw => hundredth(Needs::VIEWPORT, viewport.width),
            Unit::Vh => hundredth(Needs::VIEWPORT, viewport.height),
            Unit::Vmin => hundredth(Needs::VIEWPORT, viewport.width.min(viewport.height)),
            Unit::Vmax => hundredth(Needs::VIEWPORT, viewport.width.max(viewport.height)),
            Unit::Cqw => hundredth(Needs::CONTAINER, context.container.width),
            Unit::Cqh => hundredth(Needs::CONTAINER, context.container.height),
            Unit::Percent => {
                return Some(Quantity {
                    kind: Kind::Percentage,
                    value: Calc::new(0.0, number / 100.0),
                });
            }
            Unit::Deg => return Some(Quantity::new(Kind::Angle, number)),
            Unit::Ms => return Some(Quantity::new(Kind::Time, number / 1000.0)),
            Unit::Fr => return None,
        };
        Some(Quantity::new(Kind::Length, number * pixels))
    }

    fn maths(&mut self, name: &str) -> Option<Quantity> {
        match (name, self.items(Self::sum)?.as_slice()) {
            ("calc" | "", &[value]) => Some(value),
            ("min", [first, rest @ ..]) => rest.iter().try_fold(*first, |a, &b| a.min(b)),
            ("max", [first, rest @ ..]) => rest.iter().try_fold(*first, |a, &b| a.max(b)),
            ("clamp", &[low, value, high]) => value.min(high)?.max(low),
            _ => None,
        }
    }

    fn sum(&mut self) -> Option<Quantity> {
        let mut sum = self.product()?;
        loop {
            if self.skip(Token::Sign('+')) {
                sum = sum.plus(self.product()?)?;
            } else if self.skip(Token::Sign('-')) {
                sum = sum.plus(self.product()?.scaled(-1.0))?;
            } else {
                return Some(sum);
            }
        }
    }

    fn product(&mut self) -> Option<Quantity> {
        let mut product = self.operand()?;
        loop {
            if self.skip(Token::Sign('*')) {
                let other = self.operand()?;
                let (factor, value) =
                    if other.kind == Kind::Number { (other, product) } else { (product, other) };
                product = value.scaled(factor.of_kind(Kind::Number)?);
            } else if self.skip(Token::Sign('/')) {
                product = product.scaled(self.operand()?.of_kind(Kind::Number)?.recip());
            } else {
                return Some(product);
            }
        }
    }

    fn operand(&mut self) -> Option<Quantity> {
        let constants = [("infinity", LIMIT), ("-infinity", -LIMIT), ("pi", std::f32::consts::PI)];
        let constant = self.keyword(&constants).map(|number| Quantity::new(Kind::Number, number));
        constant.or_else(|| self.quantity())
    }

    fn of_kind(&mut self, kind: Kind) -> Option<f32> {
        self.attempt(|reader| reader.quantity()?.of_kind(kind))
    }

    pub fn number(&mut self) -> Option<f32> {
        self.of_kind(Kind::Number)
    }

    /// In pixels.
    pub fn length(&mut self) -> Option<f32> {
        self.of_kind(Kind::Length)
    }

    /// In degrees.
    pub fn angle(&mut self) -> Option<f32> {
        self.of_kind(Kind::Angle)
    }

    /// As a fraction.
    pub fn percentage(&mut self) -> Option<f32> {
        self.attempt(|reader| {
            let LengthPercentage::Percent(fraction) = reader.read()? else { return None };
            Some(fraction)
        })
    }

    /// A number, or a percentage as a fraction.
    pub fn amount(&mut self) -> Option<f32> {
        self.number().or_else(|| self.percentage())
    }
}

impl Read for LengthPercentage {
    fn read(reader: &mut Reader) -> Option<Self> {
        let quantity = reader.quantity()?;
        Some(match quantity.kind {
            Kind::Percentage if quantity.value.px == 0.0 && !quantity.is_limited() => {
                Self::Percent(quantity.value.fraction)
            }
            Kind::Percentage => Self::Calc(quantity.value),
            _ => Self::Px(quantity.of_kind(Kind::Length)?),
        })
    }
}

impl Read for i32 {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.number().map(|number| number.round() as i32)
    }
}

impl Read for Angle {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.angle().map(Self)
    }
}

impl Read for Seconds {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.of_kind(Kind::Time).map(Self)
    }
}

pub(crate) fn length(reader: &mut Reader) -> Option<f32> {
    reader.length()
}

/// A length that is never negative, such as a border's width.
pub(crate) fn size(reader: &mut Reader) -> Option<f32> {
    let named = reader.keyword(&[("thin", 1.0), ("medium", 3.0), ("thick", 5.0)]);
    named.or_else(|| Some(reader.length()?.max(0.0)))
}

/// A number that is never negative.
pub(crate) fn factor(reader: &mut Reader) -> Option<f32> {
    Some(reader.number()?.max(0.0))
}

/// A length or percentage that is never negative.
pub(crate) fn extent(reader: &mut Reader) -> Option<LengthPercentage> {
    reader.read().map(LengthPercentage::at_least_zero)
}

impl LengthPercentage {
    pub(crate) fn at_least_zero(self) -> Self {
        match self {
            Self::Px(px) => Self::Px(px.max(0.0)),
            Self::Percent(fraction) => Self::Percent(fraction.max(0.0)),
            Self::Calc(calc) => Self::Calc(Calc { min: calc.min.max(0.0), ..calc }),
        }
    }
}
