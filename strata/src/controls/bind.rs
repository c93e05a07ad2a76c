//! `bind:value` and `bind:checked`.

use std::{fmt::Display, str::FromStr};

use strata_layout::NodeId;

use crate::{
    document::Host,
    event::on,
    reactive::{Signal, binding},
};

/// Keeps a control's value and a signal equal. Text that does not parse leaves the signal as it
/// is. A radio button is ticked while the signal equals its `value`.
pub fn bind_value<T>(host: &Host, node: NodeId, signal: Signal<T>)
where
    T: FromStr + Display + PartialEq + 'static,
{
    let target = host.clone();
    binding(move || {
        let (is_radio, shown) = {
            let document = target.document();
            let shown = document.attribute(node, "value").and_then(|text| text.parse::<T>().ok());
            (document.attribute(node, "type") == Some("radio"), shown)
        };
        let agrees = signal.with(|value| shown.as_ref() == Some(value));
        if is_radio {
            target.edit().set_attribute(node, "checked", agrees.then_some(""));
        } else if !agrees {
            // Text that already means the value stays, so that `1.` does not turn into `1`.
            let text = signal.with(T::to_string);
            target.edit().set_attribute(node, "value", Some(&text));
        }
    });
    let target = host.clone();
    host.listen(node, on::bound, move |event| {
        let unticked = target.document().attribute(node, "type") == Some("radio") && !event.checked;
        match event.value.parse::<T>() {
            Ok(value) if !unticked && signal.with(|old| *old != value) => signal.set(value),
            _ => {}
        }
    });
}

/// Keeps a checkbox or radio button and a signal equal.
pub fn bind_checked(host: &Host, node: NodeId, signal: Signal<bool>) {
    let target = host.clone();
    binding(move || target.edit().set_attribute(node, "checked", signal.get().then_some("")));
    host.listen(node, on::bound, move |event| {
        if signal.get() != event.checked {
            signal.set(event.checked);
        }
    });
}
