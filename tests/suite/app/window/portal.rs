//! The desktop's colour scheme, from a stand-in for the XDG settings portal on a private bus.

use std::collections::HashMap;

use strata::prelude::*;
use zbus::zvariant::{OwnedValue, Value};

use super::{
    BLUE, RED,
    desktop::{Desktop, is_child},
};

const PATH: &str = "/org/freedesktop/portal/desktop";
const APPEARANCE: &str = "org.freedesktop.appearance";
const DARK: u32 = 1;
const LIGHT: u32 = 2;

/// Version 1 of the interface, which has no `ReadOne`.
struct Settings;

#[zbus::interface(name = "org.freedesktop.portal.Settings")]
impl Settings {
    fn read_all(&self, namespaces: Vec<String>) -> HashMap<String, HashMap<String, OwnedValue>> {
        let scheme = || HashMap::from([("color-scheme".into(), DARK.into())]);
        namespaces
            .into_iter()
            .filter(|name| name == APPEARANCE)
            .map(|name| (name, scheme()))
            .collect()
    }
}

#[test]
fn a_window_starts_in_the_desktops_scheme_and_follows_it() {
    if is_child() {
        let view = || rsx! { <div class="h-screen bg-[#f00] dark:bg-[#00f]" /> };
        return Window::new().size(100, 100).launch(view).unwrap();
    }
    let Some(desktop) = Desktop::x11() else { return };
    let Some((_bus, address)) = desktop.bus() else { return };
    let portal = zbus::connection::Builder::address(address.as_str())
        .and_then(|portal| portal.name("org.freedesktop.portal.Desktop")?.serve_at(PATH, Settings));
    let portal = pollster::block_on(portal.unwrap().build()).unwrap();
    let _app =
        desktop.start(&[("STRATA_BACKEND", "software"), ("DBUS_SESSION_BUS_ADDRESS", &address)]);
    desktop.expect_pixel(50, 50, BLUE);
    let (interface, change) =
        ("org.freedesktop.portal.Settings", (APPEARANCE, "color-scheme", Value::from(LIGHT)));
    pollster::block_on(portal.emit_signal(
        None::<&str>,
        PATH,
        interface,
        "SettingChanged",
        &change,
    ))
    .unwrap();
    desktop.expect_pixel(50, 50, RED);
}
