//! What winit lacks on X11 and Wayland: shaped input, and the desktop's colour scheme.

use std::{collections::HashMap, error::Error, future::poll_fn, pin::Pin};

use strata_render::{compositor::WindowRegions, swapchain::PixelRect};
use wayland_client::{
    Connection, Dispatch, EventQueue, Proxy, QueueHandle,
    backend::{Backend, ObjectId},
    delegate_noop,
    globals::{GlobalListContents, registry_queue_init},
    protocol::{
        wl_compositor::WlCompositor, wl_region::WlRegion, wl_registry, wl_surface::WlSurface,
    },
};
use winit::{
    event_loop::EventLoopProxy,
    raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle},
    window::Window,
};
use x11rb::{
    protocol::{
        shape::{ConnectionExt as _, SK, SO},
        xproto::{AtomEnum, ClipOrdering, ConnectionExt as _, PropMode, Rectangle},
    },
    rust_connection::RustConnection,
    wrapper::ConnectionExt as _,
};
use zbus::{export::futures_core::Stream, zvariant::OwnedValue};

use super::shell::Message;

/// Sets a window's input region. It must be dropped before the window.
pub(super) enum Shaper {
    X11 { connection: Box<RustConnection>, window: u32, blur_region: u32 },
    Wayland { queue: EventQueue<NoEvents>, compositor: WlCompositor, surface: WlSurface },
}

pub(super) struct NoEvents;

delegate_noop!(NoEvents: WlCompositor);
delegate_noop!(NoEvents: WlRegion);

impl Dispatch<wl_registry::WlRegistry, GlobalListContents> for NoEvents {
    fn event(
        _: &mut Self,
        _: &wl_registry::WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Shaper {
    pub fn new(window: &Window) -> Result<Self, Box<dyn Error>> {
        match (window.display_handle()?.as_raw(), window.window_handle()?.as_raw()) {
            (_, RawWindowHandle::Xlib(handle)) => {
                let connection = Box::new(x11rb::connect(None)?.0);
                let blur_region =
                    connection.intern_atom(false, b"_KDE_NET_WM_BLUR_BEHIND_REGION")?.reply()?.atom;
                Ok(Self::X11 { connection, window: handle.window as u32, blur_region })
            }
            (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(handle)) => {
                #[expect(unsafe_code, reason = "winit gives its Wayland objects only as pointers")]
                // SAFETY: both point to live objects of these types, and the window outlives `Self`.
                let (backend, surface) = unsafe {
                    let backend = Backend::from_foreign_display(display.display.as_ptr().cast());
                    (
                        backend,
                        ObjectId::from_ptr(WlSurface::interface(), handle.surface.as_ptr().cast())?,
                    )
                };
                let connection = Connection::from_backend(backend);
                let (globals, queue) = registry_queue_init(&connection)?;
                let compositor = globals.bind(&queue.handle(), 1..=1, ())?;
                Ok(Self::Wayland {
                    queue,
                    compositor,
                    surface: WlSurface::from_id(&connection, surface)?,
                })
            }
            _ => Err("the window is neither X11's nor Wayland's".into()),
        }
    }

    pub fn apply(
        &mut self,
        window: &Window,
        regions: &WindowRegions,
    ) -> Result<(), Box<dyn Error>> {
        match self {
            Self::X11 { connection, window, blur_region } => {
                let rectangle = |r: &PixelRect| Rectangle {
                    x: r.left as i16,
                    y: r.top as i16,
                    width: r.width() as u16,
                    height: r.height() as u16,
                };
                let input: Vec<_> = regions.input.iter().map(rectangle).collect();
                connection
                    .shape_rectangles(
                        SO::SET,
                        SK::INPUT,
                        ClipOrdering::UNSORTED,
                        *window,
                        0,
                        0,
                        &input,
                    )?
                    .check()?;
                let blur: Vec<_> = regions
                    .blur
                    .iter()
                    .flat_map(|r| [r.left as u32, r.top as u32, r.width(), r.height()])
                    .collect();
                // An empty list would mean the whole window.
                match blur.is_empty() {
                    true => connection.delete_property(*window, *blur_region)?.check()?,
                    false => connection
                        .change_property32(
                            PropMode::REPLACE,
                            *window,
                            *blur_region,
                            AtomEnum::CARDINAL,
                            &blur,
                        )?
                        .check()?,
                }
            }
            Self::Wayland { queue, compositor, surface } => {
                let region = compositor.create_region(&queue.handle(), ());
                let logical = |edge: i32| (f64::from(edge) / window.scale_factor()).round() as i32;
                for rect in &regions.input {
                    let [left, top, right, bottom] =
                        [rect.left, rect.top, rect.right, rect.bottom].map(logical);
                    region.add(left, top, right - left, bottom - top);
                }
                surface.set_input_region(Some(&region));
                region.destroy();
                surface.commit();
                queue.dispatch_pending(&mut NoEvents)?;
                queue.flush()?;
            }
        }
        Ok(())
    }
}

/// Follows the `color-scheme` of the XDG settings portal. Without a portal the scheme stays light.
pub(super) fn watch_color_scheme(proxy: EventLoopProxy<Message>) {
    const KEY: (&str, &str) = ("org.freedesktop.appearance", "color-scheme");
    const PREFERS_DARK: u32 = 1;
    let tell = move |value: OwnedValue| {
        _ = proxy.send_event(Message::Dark(u32::try_from(value) == Ok(PREFERS_DARK)))
    };
    let watch = async move {
        let bus = zbus::Connection::session().await?;
        let (service, path) = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
        let portal =
            zbus::Proxy::new(&bus, service, path, "org.freedesktop.portal.Settings").await?;
        let mut changes =
            portal.receive_signal_with_args("SettingChanged", &[(0, KEY.0), (1, KEY.1)]).await?;
        // The portal's first version, as in Debian 12, has no `ReadOne`.
        let mut all: HashMap<String, HashMap<String, OwnedValue>> =
            portal.call("ReadAll", &(vec![KEY.0],)).await?;
        if let Some(scheme) = all.get_mut(KEY.0).and_then(|settings| settings.remove(KEY.1)) {
            tell(scheme);
        }
        while let Some(change) = poll_fn(|context| Pin::new(&mut changes).poll_next(context)).await
        {
            tell(change.body().deserialize::<(String, String, OwnedValue)>()?.2);
        }
        zbus::Result::Ok(())
    };
    std::thread::spawn(move || pollster::block_on(watch));
}
