//! The limits in `docs/limits.md`: past one a quick refusal, and below it no overflow.

use std::{fs::File, io::Write, path::PathBuf, thread};

use strata::{embed::Input, prelude::*, testing::Harness};
use strata_style::compile::{Theme, class_list};

use crate::{
    support::{Cap, Reports, alone},
    three::gltf::Gltf,
};

const GREEN: [u8; 4] = [0, 255, 0, 255];
/// Far less than any of the refused files would take.
const SMALL: Option<Cap> = Some(Cap { mebibytes: 200, seconds: 20 });

fn mount(view: View) -> Harness {
    let mut app = Harness::builder().size(100, 100).mount(|| view).unwrap();
    app.settle();
    app
}

/// A window's main thread has no more on Windows.
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

/// `levels` boxes around `children`, each through a component, a branch and a list.
#[component]
fn Nest(levels: u32, class: Classes, children: View) -> View {
    rsx! {
        {if levels == 0 { {children} } else {
            {for _ in [0], key = 0 {
                <div class={class}><Nest levels={levels - 1} class={class}>{children}</Nest></div>
            }}
        }}
    }
}

#[test]
fn a_page_512_deep_works_on_a_small_stack() {
    on_a_small_stack(|| {
        let kinds = "block, inline, flex, grid, table-cell, contents, absolute z-0, relative overflow-auto, \
            opacity-[0.9999], translate-x-0, sticky top-0";
        for kind in kinds.split(", ") {
            let (reports, clicks, shown) = (Reports::listen(), signal(0), signal(true));
            let class = class_list(kind, &Theme::default()).unwrap();
            let mut app = mount(rsx! {
                {if shown.get() {
                    <Nest levels=511 class={class}>
                        <button class="block size-10 bg-[#0f0]" on:click={move |_| clicks.set(1)}>{clicks}</button>
                    </Nest>
                }}
            });
            assert!(app.app().accessibility_tree().nodes.len() > 1, "{kind}");
            assert_eq!(app.screenshot().pixel(2, 2), GREEN, "{kind}");
            app.click("button");
            app.press("Tab");
            app.app().set_dark(true);
            assert!(app.frame().presented && app.app().accessibility_update().is_some(), "{kind}");
            assert_eq!(app.text("button"), "1");
            shown.set(false);
            assert_eq!((app.screenshot().pixel(2, 2), reports.take()), ([255; 4], vec![]));
        }
    });
}

#[test]
fn groups_in_3d_and_in_svg_nest_on_a_small_stack() {
    #[component]
    fn Groups(levels: u32) -> View3D {
        rsx! {
            {if levels > 0 { <Group><Groups levels={levels - 1} /></Group> } else {
                <Mesh><PlaneGeometry width=9.0 height=9.0 /><BasicMaterial color="#00ff00" /></Mesh>
            }}
        }
    }
    #[component]
    fn Shapes(levels: u32) -> View {
        rsx! {
            {if levels > 0 { <g opacity="0.9999"><Shapes levels={levels - 1} /></g> } else {
                <rect width="20" height="20" fill="#0f0" />
            }}
        }
    }
    on_a_small_stack(|| {
        let (reports, levels) = (Reports::listen(), signal(120));
        let mut app = mount(rsx! {
            <Canvas3D class="size-5" tone_mapping="none">
                <PerspectiveCamera position={[0.0, 0.0, 1.0]} /><Groups levels=512 />
            </Canvas3D>
            <svg class="size-5">{for levels in [levels.get()] { <Shapes levels={levels} /> }}</svg>
        });
        assert_eq!([10, 30].map(|y| app.screenshot().pixel(10, y)), [GREEN; 2]);
        levels.set(510);
        app.frame();
        reports.expect_one("can't draw an `<svg>`");
    });
}

#[test]
fn a_deeper_page_is_refused() {
    #[component]
    fn Endless() -> View {
        rsx! { <Endless /> }
    }
    alone(SMALL, || {
        on_a_small_stack(|| {
            let reports = Reports::listen();
            let mut app = mount(rsx! { <Nest levels={u32::MAX} /><p>after</p> });
            reports.expect_one("deeper than the limit of 512");
            assert_eq!((app.count("div"), app.text("p")), (512, "after".into()));

            let mut app = mount(rsx! {
                <ErrorBoundary fallback={|failure| rsx! { <p>{failure}</p> }}><Endless /></ErrorBoundary>
            });
            reports.expect_one("limit of 4,096");
            assert!(app.text("p").contains("limit of 4,096"));
        });
    });
}

#[test]
fn nodes_past_4_million_are_refused() {
    alone(Some(Cap { mebibytes: 1500, seconds: 60 }), || {
        let reports = Reports::listen();
        let tenfold = |view: View| std::iter::repeat_n(view, 10).collect::<View>();
        // Ten billion of them.
        let flood =
            (0..9).fold(rsx! { <br><br><br><br><br><br><br><br><br><br> }, |view, _| tenfold(view));
        let mut app = mount(rsx! {
            <ErrorBoundary fallback={|failure| rsx! { <p>{failure}</p> }}>{flood}</ErrorBoundary>
        });
        reports.expect_one("limit of 4 million nodes");
        assert!(app.text("p").contains("4 million") && app.app().node_count() < 20);
    });
}

#[test]
fn a_text_past_16_mib_is_refused() {
    alone(SMALL, || {
        let (reports, text, typed) =
            (Reports::listen(), signal("x".repeat(16 << 20)), signal("ok".to_owned()));
        let mut app = mount(rsx! { <p hidden>{text}</p><input bind:value={typed}> });
        assert_eq!((app.text("p").len(), reports.take()), (16 << 20, vec![]));
        text.update(|text| text.push('x'));
        assert_eq!(app.text("p"), "");
        reports.expect_one("limit of 16 MiB");

        app.click("input");
        app.app().input(Input::Text(text.peek()));
        app.frame();
        reports.expect_one("limit of 16 MiB");
        app.type_text("!");
        assert_eq!((app.value("input"), typed.peek()), ("ok!".into(), "ok!".into()));
    });
}

/// A file that starts with these bytes, and takes no room for the rest.
fn sparse(name: &str, start: &[u8], length: u64) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut file = File::create(&path).unwrap();
    file.write_all(start).and_then(|()| file.set_len(length)).unwrap();
    path
}

/// The start of a GIF that claims this size.
fn gif(width: u16, height: u16) -> Vec<u8> {
    let size = [width.to_le_bytes(), height.to_le_bytes()].concat();
    [b"GIF89a", &size[..], b"\x80\0\0\0\0\0\0\0\0,\0\0\0\0", &size, b"\0\x02\x02\x44\x01\0;"]
        .concat()
}

#[test]
fn oversized_pictures_are_refused_from_their_headers() {
    alone(SMALL, || {
        let reports = Reports::listen();
        for (path, cause) in [
            (sparse("limit-side.gif", &gif(32_769, 1), 99), "32769x1, and the limits are"),
            (sparse("limit-area.gif", &gif(16_001, 16_000), 99), "256 megapixels"),
            (sparse("limit-file.gif", &gif(1, 1), 1 << 30), "limit of 1 GB"),
            (sparse("limit.svg", b"<svg>", (64 << 20) + 1), "limit of 64 MiB"),
        ] {
            mount(rsx! { <img src={path}> });
            reports.expect_one(cause);
            mount(rsx! { <Canvas3D><Mesh><BasicMaterial map={path.clone()} /></Mesh></Canvas3D> });
            reports.expect_one(cause);
            std::fs::remove_file(path).unwrap();
        }
    });
}

#[test]
fn small_svg_files_that_unfold_without_end_are_cut_short() {
    let svg = |inside: &str| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{inside}</svg>")
    };
    alone(SMALL, || {
        let reports = Reports::listen();
        let entities: String =
            (1..30).map(|n| format!("<!ENTITY e{n} '&e{0};&e{0};'>", n - 1)).collect();
        let laughs =
            format!("<!DOCTYPE svg [<!ENTITY e0 'ha'>{entities}]>{}", svg("<text>&e29;</text>"));
        mount(rsx! { <img src={laughs.into_bytes()}> });
        reports.expect_one("entity");

        let within = |inner: String, _| {
            let escaped = inner.replace('%', "%25").replace('<', "%3C").replace('"', "%22");
            svg(&format!(
                r#"<rect width='9' height='9' fill='lime' /><image width='1' height='1' href="data:image/svg+xml,{escaped}" />"#
            ))
        };
        let dolls = (0..200).fold(svg(""), within).into_bytes();
        let mut app = mount(rsx! { <img src={dolls}> });
        assert_eq!(app.screenshot().pixel(5, 5), GREEN);
    });
}

#[test]
fn oversized_models_are_refused_before_they_are_read() {
    alone(SMALL, || {
        let reports = Reports::listen();
        let huge = sparse("limit.glb", b"glTF", (2 << 30) + 1);
        mount(rsx! { <Canvas3D><Model src={huge.clone()} /></Canvas3D> });
        reports.expect_one("limit of 2 GiB");
        std::fs::remove_file(huge).unwrap();

        // Two nodes show the mesh.
        let dense = Gltf::machine().with(|json| json["accessors"][1]["count"] = 75_000_003.into());
        mount(rsx! { <Canvas3D><Model src={dense.glb()} /></Canvas3D> });
        reports.expect_one("50000002 triangles, and the limit is 50 million");
    });
}
