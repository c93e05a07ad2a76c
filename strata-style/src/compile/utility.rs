//! Finds a utility's row in the table, and fills in its value.

use super::{
    Outcome, Problem, Theme,
    declaration::{Longhand, lower},
    lex, query, suggest,
    text::{self, arbitrary, decimal, is_integer},
    utilities::{self, Kind, Row, Source},
};
use crate::{
    compiled::{Comparison, Condition, Selector, Token},
    read::WideColor,
    types::{Image, ImageSize, LengthPair, LengthPercentage, List},
};

/// One rule of a utility.
pub(super) struct Part {
    pub css: String,
    pub longhands: Vec<Longhand>,
    /// What it styles, if not the element that the variants selected.
    pub selector: Option<&'static str>,
    pub query: Option<Selector>,
}

impl Part {
    fn plain(css: &str, theme: &Theme) -> Outcome<Self> {
        Ok(Self { css: css.to_owned(), longhands: lower(css, theme)?, selector: None, query: None })
    }
}

/// `name` has no variants and no `!`.
pub(super) fn compile(name: &str, theme: &Theme) -> Outcome<Vec<Part>> {
    match find(name, theme) {
        Ok(Some(parts)) => Ok(parts),
        Ok(None) => Err(utilities::left_out(name).map_or_else(
            || Problem::unknown("class", name, suggestion(name, theme)),
            Problem::from,
        )),
        Err(problem) => {
            Err(Problem { message: format!("in `{name}`, {}", problem.message), ..problem })
        }
    }
}

fn find(name: &str, theme: &Theme) -> Outcome<Option<Vec<Part>>> {
    if let Some(css) = theme.0.utilities.get(name) {
        return Ok(Some(vec![Part::plain(css, theme)?]));
    }
    if let Some((property, value)) = text::brackets(name).and_then(|css| css.split_once(':')) {
        return Ok(Some(vec![Part::plain(&format!("{property}:{}", text::decode(value)), theme)?]));
    }
    if name == "container" {
        return container(theme).map(Some);
    }
    let unsigned = name.strip_prefix('-').unwrap_or(name);
    let (base, modifier) = text::modifier(unsigned);
    let head = &base[..base.find(['[', '(']).unwrap_or(base.len())];
    let dashes = head.rmatch_indices('-').map(|(at, _)| (&base[..at], &base[at + 1..]));
    let mut failure = None;
    for (prefix, value) in [(base, "")]
        .into_iter()
        .chain(dashes.filter(|(_, value)| !value.is_empty()))
        .chain([("", base)])
    {
        let candidate = Candidate { value, modifier, is_negative: unsigned != name, theme };
        for row in utilities::rows(prefix) {
            match candidate.css(row).map(|css| Part::plain(&css, theme)) {
                Some(Ok(part)) => return Ok(Some(vec![Part { selector: row.selector, ..part }])),
                Some(Err(problem)) => failure = failure.or(Some(problem)),
                None => {}
            }
        }
    }
    let free = head.strip_suffix('-').filter(|prefix| !utilities::rows(prefix).is_empty());
    if let (None, Some(prefix), Some((_, css))) = (&failure, free, arbitrary(&base[head.len()..])) {
        lex::lex(&css, theme)?;
        return Err(format!("`{css}` is not a value that Strata supports for `{prefix}-*`").into());
    }
    failure.map_or(Ok(None), Err)
}

fn container(theme: &Theme) -> Outcome<Vec<Part>> {
    let widths = theme
        .keys("--breakpoint")
        .map(|key| query::pixels(&format!("var(--breakpoint-{key})"), theme));
    let mut widths = widths.collect::<Outcome<Vec<_>>>()?;
    widths.sort_by(f32::total_cmp);
    let limits = widths.into_iter().map(|width| {
        let query = Some(Selector::Media(Condition::Wider(Comparison::AtLeast, width)));
        Ok(Part { query, ..Part::plain(&format!("max-width:{width}px"), theme)? })
    });
    std::iter::once(Part::plain("width:100%", theme)).chain(limits).collect()
}

fn suggestion(name: &str, theme: &Theme) -> Option<String> {
    let (base, modifier) = text::modifier(name);
    let last = base.rsplit('-').next().unwrap_or_default();
    let mut names: Vec<_> = theme.0.utilities.keys().cloned().collect();
    names.extend(["container", "group", "peer"].map(str::to_owned));
    let starts_alike = |prefix: &str| {
        strsim::osa_distance(prefix, base.get(..prefix.len()).unwrap_or(base))
            <= prefix.len().min(4) / 2 + usize::from(prefix.len() > 8)
    };
    for (prefix, row) in utilities::all().filter(|(prefix, _)| starts_alike(prefix)) {
        let mut values: Vec<&str> = Vec::new();
        for source in row.sources {
            match *source {
                Source::Bare(_) => values.push(""),
                Source::Words(words) => values.extend(text::words(words).map(|(word, _)| word)),
                Source::Token(namespace) | Source::Shadow(namespace) => {
                    values.extend(theme.keys(namespace).chain(theme.get(namespace).map(|_| "")))
                }
                Source::FontFamily => values.extend(theme.keys("--font")),
                Source::FontSize => values.extend(theme.keys("--text")),
                Source::Color => {
                    values.extend(theme.keys("--color").chain(["transparent", "current"]))
                }
                _ => {}
            }
        }
        values.extend(
            Candidate { value: last, modifier: None, is_negative: false, theme }
                .css(row)
                .map(|_| last),
        );
        names.extend(
            values.iter().map(|value| format!("{prefix}-{value}").trim_matches('-').to_owned()),
        );
    }
    if modifier.is_some() && names.iter().any(|known| known == base) {
        return Some(base.to_owned());
    }
    let closest = suggest::closest(base, names.into_iter())?;
    let modified = modifier.map(|modifier| format!("{closest}/{modifier}"));
    Some(
        modified.filter(|modified| matches!(find(modified, theme), Ok(Some(_)))).unwrap_or(closest),
    )
}

/// What follows a row's prefix in a class.
struct Candidate<'a> {
    value: &'a str,
    modifier: Option<&'a str>,
    is_negative: bool,
    theme: &'a Theme,
}

impl Candidate<'_> {
    fn css(&self, row: &Row) -> Option<String> {
        let mut css = row.css.clone();
        let mut this = Self { ..*self };
        if row.sources.contains(&Source::Mixing) {
            css = css.replace('@', &mixing(this.modifier.take()));
        }
        let mut value = row.sources.iter().find_map(|source| this.value(*source))?;
        if self.is_negative {
            let is_keyword = value.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ');
            (row.sources.contains(&Source::Negative) && !is_keyword).then_some(())?;
            value = format!("calc({value} * -1)");
        }
        Some(css.replace('$', &value))
    }

    fn value(&self, source: Source) -> Option<String> {
        let Self { value, modifier, theme, .. } = *self;
        match source {
            Source::Color => self.color(),
            Source::FontSize => self.font_size(),
            Source::FontFamily => theme
                .token_name("--font", value)
                .filter(|_| modifier.is_none())
                .map(|name| theme.font(&name)),
            Source::Shadow(namespace) => self.shadow(namespace),
            Source::Fraction => {
                let denominator =
                    modifier.filter(|&denominator| is_integer(denominator) && is_integer(value))?;
                Some(format!("calc({value} / {denominator} * 100%)"))
            }
            Source::Ratio => {
                decimal(value).and(decimal(modifier?)).map(|height| format!("{value} / {height}"))
            }
            Source::Container => {
                let kind =
                    text::words("=inline-size normal size").find(|(word, _)| *word == value)?.1;
                Some(
                    modifier
                        .map_or(kind.to_owned(), |name| format!("{kind};container-name:{name}")),
                )
            }
            _ if modifier.is_some() => None,
            Source::Bare(bare) => value.is_empty().then(|| bare.to_owned()),
            Source::Words(words) => text::words(words)
                .find(|(word, _)| *word == value)
                .map(|(_, css)| css.replace('_', " ")),
            Source::Token(namespace) => {
                theme.token_name(namespace, value).map(|name| format!("var({name})"))
            }
            Source::Spacing => spacing(value, theme),
            Source::Integer(unit) => is_integer(value).then(|| format!("{value}{unit}")),
            Source::Decimal(unit) => decimal(value).map(|_| format!("{value}{unit}")),
            Source::Percent => value.strip_suffix('%').and_then(decimal).map(|_| value.to_owned()),
            Source::Free(kind) => self.free(kind),
            Source::Negative | Source::Mixing => None,
        }
    }

    /// An arbitrary value that is of the kind, or is hinted to be.
    fn free(&self, kind: Kind) -> Option<String> {
        let (hint, css) = arbitrary(self.value)?;
        let fits = match (kind, hint) {
            (Kind::Any, _) => true,
            (_, Some(hint)) => kind.hints().contains(&hint),
            (_, None) => lex::lex(&css, self.theme).is_ok_and(|tokens| looks_like(kind, &tokens)),
        };
        fits.then_some(css)
    }

    fn color(&self) -> Option<String> {
        let color = match self.value {
            "" => return None,
            "current" => "currentcolor".to_owned(),
            "inherit" | "transparent" => self.value.to_owned(),
            key => self
                .theme
                .token_name("--color", key)
                .map(|name| format!("var({name})"))
                .or_else(|| self.free(Kind::Color))?,
        };
        Some(match self.modifier {
            Some(modifier) => {
                format!("color-mix(in oklab, {color} {}, transparent)", opacity(modifier)?)
            }
            None => color,
        })
    }

    /// The size, then the other declarations that come with it.
    fn font_size(&self) -> Option<String> {
        let name = self.theme.token_name("--text", self.value);
        let mut css =
            name.as_ref().map(|name| format!("var({name})")).or_else(|| self.free(Kind::Length))?;
        for (property, slot) in [
            ("line-height", "leading"),
            ("letter-spacing", "tracking"),
            ("font-weight", "font-weight"),
        ] {
            if let Some(value) =
                name.as_ref().and_then(|name| self.theme.get(&format!("{name}--{property}")))
            {
                css += &format!(";{property}:var(--tw-{slot}, {value})");
            }
        }
        if let Some(modifier) = self.modifier {
            let leading = Self { value: modifier, modifier: None, ..*self };
            let sources = [
                Source::Words("none=1"),
                Source::Token("--leading"),
                Source::Spacing,
                Source::Free(Kind::Any),
            ];
            css += &format!(
                ";line-height:{}",
                sources.into_iter().find_map(|source| leading.value(source))?
            );
        }
        Some(css)
    }

    /// The shadows with each colour open to the namespace's colour slot, then the alpha slot.
    fn shadow(&self, namespace: &str) -> Option<String> {
        let token =
            self.theme.token_name(namespace, self.value).and_then(|name| self.theme.get(&name));
        let shadows = token.map(str::to_owned).or_else(|| self.free(Kind::Shadow))?;
        let alpha = self.modifier.map_or(Some(None), |modifier| opacity(modifier).map(Some))?;
        let slot = namespace.replacen("--", "--tw-", 1);
        let layers = text::split(&shadows, ',').map(|layer| {
            let mut words: Vec<_> =
                text::split(layer.trim(), ' ').filter(|word| !word.is_empty()).collect();
            if namespace == "--inset-shadow" && !words.contains(&"inset") {
                words.insert(0, "inset");
            }
            let is_color = |word: &&str| {
                lex::lex(word, self.theme).is_ok_and(|tokens| looks_like(Kind::Color, &tokens))
            };
            let layer = match words.iter().rposition(is_color) {
                _ if words.iter().filter(|word| **word != "inset").count() < 2 => words.join(" "),
                at => {
                    let color = at.map_or("currentcolor", |at| words.remove(at));
                    let color = alpha
                        .as_ref()
                        .map_or(color.to_owned(), |alpha| format!("alpha(from {color} / {alpha})"));
                    format!("{} var({slot}-color, {color})", words.join(" "))
                }
            };
            if namespace == "--drop-shadow" { format!("drop-shadow({layer})") } else { layer }
        });
        let layers =
            layers.collect::<Vec<_>>().join(if namespace == "--drop-shadow" { " " } else { "," });
        Some(alpha.iter().fold(layers, |layers, alpha| format!("{layers};{slot}-alpha:{alpha}")))
    }
}

fn spacing(value: &str, theme: &Theme) -> Option<String> {
    let token = theme.token_name("--spacing", value).filter(|_| !value.is_empty());
    match (token, value) {
        (Some(name), _) => Some(format!("var({name})")),
        (None, "px") => Some("1px".to_owned()),
        (None, _) => decimal(value)
            .filter(|steps| steps % 0.25 == 0.0)
            .map(|_| format!("--spacing({value})")),
    }
}

/// The percentage that `/50`, `/[0.5]` or `/(--alpha)` stands for.
fn opacity(modifier: &str) -> Option<String> {
    match arbitrary(modifier) {
        Some((_, css)) if css.parse::<f32>().is_ok() => Some(format!("calc({css} * 100%)")),
        Some((_, css)) => Some(css),
        None => decimal(modifier).map(|_| format!("{modifier}%")),
    }
}

/// The colour space that a gradient's modifier names.
fn mixing(modifier: Option<&str>) -> String {
    match modifier.unwrap_or("oklab") {
        hue @ ("longer" | "shorter" | "increasing" | "decreasing") => format!("in oklch {hue} hue"),
        space => arbitrary(space).map_or_else(|| format!("in {space}"), |(_, css)| css),
    }
}

/// Which of a prefix's properties an arbitrary value is for. A lone variable is a colour, a shadow
/// or a number, as in Tailwind.
fn looks_like(kind: Kind, tokens: &[Token]) -> bool {
    let function = match tokens.first() {
        Some(Token::Var(_) | Token::VarOr(_)) => {
            return matches!(kind, Kind::Color | Kind::Shadow | Kind::Number);
        }
        Some(Token::Open(name)) => name,
        _ => "",
    };
    let is_maths = matches!(function, "calc" | "min" | "max" | "clamp");
    let is_color = lex::read(tokens, |reader| reader.read::<WideColor>()).is_some()
        || matches!(function, "color-mix" | "rgb" | "rgba" | "hsl" | "hsla" | "oklab" | "oklch");
    match kind {
        Kind::Any => true,
        Kind::Color => is_color,
        Kind::Shadow => !is_color,
        Kind::Number => matches!(tokens, [Token::Number(_)]),
        Kind::Angle => lex::read(tokens, |reader| reader.angle()).is_some(),
        Kind::Length => {
            is_maths || lex::read(tokens, |reader| reader.read::<LengthPercentage>()).is_some()
        }
        Kind::Image => {
            function.ends_with("gradient")
                || lex::read(tokens, |reader| reader.read::<List<Image>>()).is_some()
        }
        Kind::Position => lex::read(tokens, |reader| reader.read::<List<LengthPair>>()).is_some(),
        Kind::Size => lex::read(tokens, |reader| reader.read::<List<ImageSize>>()).is_some(),
        Kind::Stops => tokens.contains(&Token::Comma),
    }
}
