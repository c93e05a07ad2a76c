//! From the text of a value to its tokens, with everything worked out that can be.

use cssparser::{ParseError, Parser, Token as Css};

use super::{Outcome, Problem, Theme, text};
use crate::{
    ComputedStyle,
    compiled::{Token, Unit},
    read::{Context, Reader, WideColor},
};

/// How deep functions and theme tokens may nest.
const DEPTH_LIMIT: usize = 32;
/// The most tokens in one value.
const LENGTH_LIMIT: usize = 4096;

pub(super) fn lex(value: &str, theme: &Theme) -> Outcome<Vec<Token>> {
    let mut lexer = Lexer { theme, tokens: Vec::new(), depth: 0 };
    lexer.all(&mut Parser::new(value))?;
    Ok(lexer.tokens)
}

/// Reads a value that needs no element, or needs one only for its size.
pub(super) fn read<T>(tokens: &[Token], read: impl FnOnce(&mut Reader) -> Option<T>) -> Option<T> {
    Reader::new(tokens, &ComputedStyle::initial(), &Context::default()).whole(read)
}

/// Runs `parse` on the inside of the block or function that the parser has just opened.
pub(super) fn nested<'i, T>(
    parser: &mut Parser<'i>,
    parse: impl FnOnce(&mut Parser<'i>) -> Outcome<T>,
) -> Outcome<T> {
    let outcome =
        parser.parse_nested_block(|inner| parse(inner).map_err(ParseError::<Problem>::custom));
    outcome.map_err(|error| match error.kind {
        cssparser::ParseErrorKind::Custom(problem) => problem,
        cssparser::ParseErrorKind::Basic(kind) => format!("{kind}").into(),
    })
}

/// The text that the parser has left.
pub(super) fn rest<'i>(parser: &mut Parser<'i>) -> &'i str {
    let start = parser.position();
    while parser.next().is_ok() {}
    parser.slice_from(start).trim()
}

struct Lexer<'a> {
    theme: &'a Theme,
    tokens: Vec<Token>,
    depth: usize,
}

impl Lexer<'_> {
    fn all(&mut self, parser: &mut Parser) -> Outcome<()> {
        self.depth += 1;
        if self.depth > DEPTH_LIMIT || self.tokens.len() > LENGTH_LIMIT {
            return Err("the value nests too deeply, or a theme token refers to itself"
                .to_owned()
                .into());
        }
        loop {
            parser.skip_whitespace();
            let start = parser.position();
            let Ok(token) = parser.next().cloned() else { break };
            let token = match token {
                Css::Number { value, .. } => Token::Number(finite(value)),
                Css::Percentage { int_value: Some(whole), .. } => {
                    Token::Measure(whole as f32, Unit::Percent)
                }
                Css::Percentage { unit_value, .. } => {
                    Token::Measure(finite(unit_value * 100.0), Unit::Percent)
                }
                Css::Dimension { value, unit, .. } => measure(value, &unit)?,
                Css::Ident(word) => Token::Word(text::intern(&word)),
                Css::QuotedString(quoted) => Token::Quoted(text::intern(&quoted)),
                Css::Hash(_) | Css::IDHash(_) => {
                    let hex = parser.slice_from(start);
                    literal_color(hex).ok_or_else(|| format!("`{hex}` is not a colour"))?
                }
                Css::Comma => Token::Comma,
                Css::Delim(sign @ ('+' | '-' | '*' | '/')) => Token::Sign(sign),
                Css::UnquotedUrl(url) => {
                    self.tokens.extend([Token::Open("url"), Token::Quoted(text::intern(&url))]);
                    Token::Close
                }
                Css::Function(_) | Css::ParenthesisBlock => {
                    let name = parser.slice_from(start).trim_end_matches('(').to_ascii_lowercase();
                    self.function(&name, nested(parser, |inner| Ok(rest(inner)))?)?;
                    continue;
                }
                _ => return Err(format!("unexpected `{}`", parser.slice_from(start)).into()),
            };
            self.tokens.push(token);
        }
        self.depth -= 1;
        Ok(())
    }

    fn text(&mut self, text: &str) -> Outcome<()> {
        self.all(&mut Parser::new(text))
    }

    fn function(&mut self, name: &str, arguments: &str) -> Outcome<()> {
        match name {
            "var" => return self.variable(arguments),
            "--spacing" => return self.text(&format!("calc(var(--spacing) * {arguments})")),
            "--alpha" => {
                let (color, alpha) = text::modifier(arguments);
                return self.text(&format!(
                    "color-mix(in oklab, {color} {}, transparent)",
                    alpha.unwrap_or("")
                ));
            }
            // A window has no notch to keep clear of.
            "env" if arguments.starts_with("safe-area-inset-") => return self.text("0px"),
            "theme" | "--theme" => {
                if let (path, Some(alpha)) = text::modifier(arguments) {
                    return self.text(&format!("--alpha(theme({path}) / {alpha})"));
                }
                let value = self.theme.by_path(arguments.trim_matches(['"', '\'']));
                return self.text(&value.ok_or_else(|| format!("the theme has no `{arguments}`"))?);
            }
            _ => {}
        }
        if let Some(color) = literal_color(&format!("{name}({arguments})")) {
            self.tokens.push(color);
            return Ok(());
        }
        let start = self.tokens.len();
        self.tokens.push(Token::Open(text::intern(name)));
        self.text(arguments)?;
        self.tokens.push(Token::Close);
        if let Some(constant) = fold(&self.tokens[start..]) {
            self.tokens.splice(start.., [constant]);
        }
        Ok(())
    }

    fn variable(&mut self, arguments: &str) -> Outcome<()> {
        let (name, fallback) = match arguments.split_once(',') {
            Some((name, fallback)) => (name.trim(), Some(fallback)),
            None => (arguments, None),
        };
        if !name.starts_with("--") {
            return Err(format!("`{name}` is not a variable's name").into());
        }
        match self.theme.get(name).or(fallback) {
            Some(value) if self.theme.is_fixed(name) => return self.text(value),
            Some(fallback) => {
                self.tokens.push(Token::VarOr(text::intern(name)));
                self.text(fallback)?;
                self.tokens.push(Token::Close);
            }
            None => self.tokens.push(Token::Var(text::intern(name))),
        }
        Ok(())
    }
}

/// Infinity has no literal in Rust.
fn finite(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) }
}

fn measure(number: f32, unit: &str) -> Outcome<Token> {
    let (factor, unit) = match unit.to_ascii_lowercase().as_str() {
        "px" => (1.0, Unit::Px),
        "rem" | "pc" => (16.0, Unit::Px),
        "rlh" => (24.0, Unit::Px),
        "pt" => (96.0 / 72.0, Unit::Px),
        "in" => (96.0, Unit::Px),
        "cm" => (96.0 / 2.54, Unit::Px),
        "mm" => (96.0 / 25.4, Unit::Px),
        "em" => (1.0, Unit::Em),
        "ch" => (1.0, Unit::Ch),
        "ex" => (1.0, Unit::Ex),
        "lh" => (1.0, Unit::Lh),
        "vw" | "dvw" | "svw" | "lvw" | "vi" => (1.0, Unit::Vw),
        "vh" | "dvh" | "svh" | "lvh" | "vb" => (1.0, Unit::Vh),
        "vmin" | "dvmin" | "svmin" | "lvmin" => (1.0, Unit::Vmin),
        "vmax" | "dvmax" | "svmax" | "lvmax" => (1.0, Unit::Vmax),
        "cqw" | "cqi" => (1.0, Unit::Cqw),
        "cqh" | "cqb" => (1.0, Unit::Cqh),
        "deg" => (1.0, Unit::Deg),
        "grad" => (0.9, Unit::Deg),
        "rad" => (1_f32.to_degrees(), Unit::Deg),
        "turn" => (360.0, Unit::Deg),
        "ms" => (1.0, Unit::Ms),
        "s" => (1000.0, Unit::Ms),
        "fr" => (1.0, Unit::Fr),
        _ => return Err(format!("unknown unit `{unit}`").into()),
    };
    Ok(Token::Measure(finite(number * factor), unit))
}

fn literal_color(text: &str) -> Option<Token> {
    let legacy = ["#", "rgb", "hsl", "hwb"].iter().any(|start| text.starts_with(start));
    let color = WideColor::new(color::parse_color(text).ok()?, legacy);
    Some(WideColor { channels: color.channels.map(finite), ..color }.token())
}

/// The one token that a function comes to, if that does not depend on the element.
fn fold(function: &[Token]) -> Option<Token> {
    let is_constant = |token: &Token| match token {
        Token::Measure(_, unit) => matches!(unit, Unit::Px | Unit::Percent | Unit::Deg),
        Token::Word(word) => !word.eq_ignore_ascii_case("currentcolor"),
        _ => true,
    };
    function.iter().all(is_constant).then_some(())?;
    read(function, |reader| {
        let color =
            reader.read::<WideColor>().filter(|color| color.channels.iter().all(|c| c.is_finite()));
        (color.map(WideColor::token))
            .or_else(|| reader.number().map(Token::Number))
            .or_else(|| reader.length().map(|px| Token::Measure(px, Unit::Px)))
            .or_else(|| reader.angle().map(|degrees| Token::Measure(degrees, Unit::Deg)))
            .or_else(|| reader.percentage().map(|part| Token::Measure(part * 100.0, Unit::Percent)))
    })
}
