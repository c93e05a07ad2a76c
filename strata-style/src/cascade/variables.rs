//! `var()` (CSS Variables 1).

use crate::{compiled::Token, read::component_len, types::List};

/// The most tokens that one value may visit, so that variables which each use the next one twice
/// cannot take for ever (section 3.3).
const BUDGET: usize = 8192;

/// Variables with no `var()` left in them.
pub(super) type Inherited = List<(&'static str, List<Token>)>;

/// The variables that one element sees.
#[derive(Default)]
pub(crate) struct Variables<'a> {
    /// What the element declares, weakest first.
    own: Vec<(&'static str, &'a [Token])>,
    inherited: Inherited,
}

struct Expansion<'a> {
    out: &'a mut Vec<Token>,
    in_progress: Vec<&'static str>,
    budget: usize,
}

impl<'a> Variables<'a> {
    pub(super) fn new(inherited: Inherited) -> Self {
        Self { own: Vec::new(), inherited }
    }

    pub fn declare(&mut self, name: &'static str, value: &'a [Token]) {
        self.own.retain(|(other, _)| *other != name);
        if value != [Token::Word("inherit")] {
            self.own.push((name, value));
        }
    }

    /// The value with its variables replaced, in `buffer` if it had any. `None` if one is missing.
    pub fn substitute<'b>(
        &self,
        value: &'b [Token],
        buffer: &'b mut Vec<Token>,
    ) -> Option<&'b [Token]> {
        if !value.iter().any(|token| matches!(token, Token::Var(_) | Token::VarOr(_))) {
            return Some(value);
        }
        buffer.clear();
        self.expand(
            value,
            &mut Expansion { out: buffer, in_progress: Vec::new(), budget: BUDGET },
        )?;
        Some(buffer)
    }

    fn expand(&self, mut value: &[Token], expansion: &mut Expansion) -> Option<()> {
        while let Some(&token) = value.first() {
            expansion.budget = expansion.budget.checked_sub(1)?;
            let mut len = 1;
            match token {
                Token::Var(name) => self.expand_variable(name, expansion)?,
                Token::VarOr(name) => {
                    len = component_len(value);
                    let start = expansion.out.len();
                    if self.expand_variable(name, expansion).is_none() {
                        expansion.out.truncate(start);
                        self.expand(value.get(1..len - 1)?, expansion)?;
                    }
                }
                _ => expansion.out.push(token),
            }
            value = &value[len..];
        }
        Some(())
    }

    fn expand_variable(&self, name: &'static str, expansion: &mut Expansion) -> Option<()> {
        let Some(&(_, value)) = self.own.iter().find(|(other, _)| *other == name) else {
            let (_, value) = self.inherited.iter().find(|(other, _)| *other == name)?;
            return self.expand(value, expansion);
        };
        if value == [Token::Word("initial")] || expansion.in_progress.contains(&name) {
            return None;
        }
        expansion.in_progress.push(name);
        let outcome = self.expand(value, expansion);
        expansion.in_progress.pop();
        outcome
    }

    /// What the element's children see.
    pub(super) fn handed_down(&self) -> Inherited {
        let mut own = self.own.iter().filter(|(name, _)| !name.starts_with("--tw-")).peekable();
        if own.peek().is_none() {
            return self.inherited.clone();
        }
        let mut buffer = Vec::new();
        let own = own.filter_map(|&(name, _)| {
            Some((
                name,
                self.substitute(&[Token::Var(name)], &mut buffer)?.iter().copied().collect(),
            ))
        });
        let is_kept = |(name, _): &&(&str, _)| self.own.iter().all(|(other, _)| other != name);
        self.inherited.iter().filter(is_kept).cloned().chain(own).collect()
    }
}
