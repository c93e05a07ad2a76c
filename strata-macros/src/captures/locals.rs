//! What the file around a macro call says of the names in it.
//!
//! Where markup calls a name, a closure in a variable has to be cloned like any capture. The
//! function must not be: a variable would fix its generic arguments. Tokens can't tell them apart,
//! but a variable is declared somewhere in the same file, where its name is not being called.

use proc_macro2::Span;
use syn::Ident;

#[derive(Default)]
pub struct Locals {
    /// The file around the macro call, once asked for. The inner `None` is an unknown file.
    text: Option<Option<String>>,
}

impl Locals {
    pub fn may_include(&mut self, name: &Ident) -> bool {
        self.text().is_none_or(|text| may_declare(text, &name.to_string()))
    }

    pub fn surely_include(&mut self, name: &Ident) -> bool {
        let forms = [format!("let {name} "), format!("mut {name} "), format!("{name}: ")];
        self.text().is_some_and(|text| forms.iter().any(|form| text.contains(form)))
    }

    /// Whether the file defines a method of this name that takes `self` by value.
    pub fn has_consuming_method(&mut self, name: &str) -> bool {
        let forms = [format!("fn {name}(self"), format!("fn {name}(mut self")];
        self.text().is_some_and(|text| forms.iter().any(|form| text.contains(form)))
    }

    /// Whether the file defines a function of this name that has a `Live` in its signature.
    pub fn takes_live(&mut self, name: &Ident) -> bool {
        let after = self.text().and_then(|text| text.split_once(&format!("fn {name}(")));
        after
            .and_then(|(_, rest)| rest.split_once('{'))
            .is_some_and(|(head, _)| head.contains("Live<"))
    }

    fn text(&mut self) -> Option<&str> {
        let text = self.text.get_or_insert_with(|| {
            let call = Span::call_site();
            let file = std::fs::read_to_string(call.local_file()?).ok()?;
            Some(file.replace(&call.source_text()?, ""))
        });
        text.as_deref()
    }
}

fn may_declare(text: &str, name: &str) -> bool {
    let in_word = |character: char| character.is_alphanumeric() || character == '_';
    text.match_indices(name).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
        !(before.ends_with(in_word)
            || after.starts_with(in_word)
            || [".", "::", "-", "\""].iter().any(|mark| before.ends_with(mark))
            || ["(", "::", "!", "<", "-"].iter().any(|mark| after.starts_with(mark))
            || ["//", "use ", "pub use "].iter().any(|start| line.starts_with(start)))
    })
}

#[cfg(test)]
mod tests {
    use super::may_declare;

    #[test]
    fn declarations_are_told_from_functions() {
        for text in ["let label = || 1;", "fn f(label: F)", "let (a, label) = x;", "|label| 1"] {
            assert!(may_declare(text, "label"), "{text}");
        }
        for text in ["fn label<T>(t: T) {}", "use a::{label, b};", "// a label", "x.label; labels"]
        {
            assert!(!may_declare(text, "label"), "{text}");
        }
    }
}
