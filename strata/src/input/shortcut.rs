//! Key combinations by name, and app-wide shortcuts.

use crate::{
    controls,
    document::Host,
    event::{Keystroke, Modifiers, on},
    reactive::{on_cleanup, use_context},
    report::report,
};

impl Keystroke {
    /// The key's name for shortcuts, in lower case. A letter outside ASCII stands for the Latin one
    /// in its place, so that Control+C copies under a Cyrillic layout too.
    pub(crate) fn shortcut_name(&self) -> String {
        let Modifiers { ctrl, alt, meta, .. } = self.modifiers;
        let latin = self.code.strip_prefix("Key");
        let latin = latin.filter(|_| (ctrl || alt || meta) && !self.key.is_ascii());
        latin.unwrap_or(&self.key).to_lowercase()
    }

    /// Whether the key types its text. Option does on macOS, and Control with Alt is AltGr.
    pub(crate) fn types(&self) -> bool {
        let Modifiers { ctrl, alt, meta, .. } = self.modifiers;
        !meta && if cfg!(target_os = "macos") { !ctrl } else { ctrl == alt }
    }
}

/// Reads `"Tab"`, `"Shift+Tab"` or `"Ctrl++"`. `Mod` is Command on macOS and Control elsewhere.
pub(crate) fn parse_keystroke(text: &str) -> Result<Keystroke, String> {
    let (held, key) = match text.strip_suffix("++") {
        Some(held) => (held, "+"),
        None if text == "+" => ("", text),
        None => text.rsplit_once('+').unwrap_or(("", text)),
    };
    let mut modifiers = Modifiers::default();
    for name in held.split('+').filter(|name| !name.is_empty()) {
        let flag = match name.to_ascii_lowercase().as_str() {
            "shift" => &mut modifiers.shift,
            "alt" | "option" => &mut modifiers.alt,
            "meta" | "cmd" => &mut modifiers.meta,
            "mod" if cfg!(target_os = "macos") => &mut modifiers.meta,
            "ctrl" | "control" | "mod" => &mut modifiers.ctrl,
            _ => return Err(format!("`{name}` in `{text}` is not Shift, Ctrl, Alt, Meta or Mod")),
        };
        *flag = true;
    }
    if key.is_empty() {
        return Err(format!("`{text}` names no key"));
    }
    let key = if key == "Space" { " " } else { key }.to_owned();
    Ok(Keystroke { key, modifiers, ..Keystroke::default() })
}

/// Calls `f` when `keys`, such as `"Mod+S"` or `"F5"`, are pressed anywhere in this window, until
/// the current component ends. `Mod` is Command on macOS and Control elsewhere.
///
/// A key that would type into the focused field is left to that field.
///
/// # Panics
/// Outside an app.
#[track_caller]
pub fn on_shortcut(keys: &str, mut f: impl FnMut() + 'static) {
    let host: Host = use_context().expect("shortcuts can be set only inside an app");
    let wanted = match parse_keystroke(keys) {
        Ok(wanted) => wanted,
        Err(why) => return report(format_args!("the shortcut is ignored: {why}")),
    };
    let is_character = wanted.key.chars().count() == 1;
    let is_symbol = is_character && !wanted.key.chars().all(char::is_alphabetic);
    let types =
        is_character && !(wanted.modifiers.ctrl || wanted.modifiers.meta || wanted.modifiers.alt);
    let name = wanted.key.to_lowercase();
    let (root, document) = (host.document().tree.root(), host.clone());
    let handler = host.listen(root, on::keydown, move |event| {
        // Whether a symbol needs Shift depends on the keyboard's layout.
        let shift = if is_symbol { wanted.modifiers.shift } else { event.modifiers.shift };
        let matches = (event.key.to_lowercase() == name || event.shortcut_name() == name)
            && Modifiers { shift, ..event.modifiers } == wanted.modifiers;
        let typing = types && controls::focused_field(&document.document()).is_some();
        if matches && !typing && !event.default_prevented() {
            event.prevent_default();
            f();
        }
    });
    on_cleanup(move || host.edit().remove_listener(root, &handler));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_spelled_combination_reads_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let [shift, ctrl, alt, meta] = [(); 4].map(|()| random.bool());
            let key = ["a", "+", "Tab", "é", "-"][random.usize(..5)];
            let held = [(shift, "Shift"), (ctrl, "control"), (alt, "ALT"), (meta, "Cmd")];
            let mut words: Vec<_> =
                held.iter().filter(|(on, _)| *on).map(|(_, name)| *name).collect();
            random.shuffle(&mut words);
            words.push(key);
            let read = parse_keystroke(&words.join("+")).unwrap();
            assert_eq!(
                (read.key.as_str(), read.modifiers),
                (key, Modifiers { shift, ctrl, alt, meta })
            );
        }
        assert!(parse_keystroke("Hyper+a").unwrap_err().contains("`Hyper`"));
        assert!(parse_keystroke("Ctrl+").is_err());
    }
}
