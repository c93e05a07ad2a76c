//! Loading glTF, and `<Model>` and `<Node>`.

use std::{fs, path::Path};

use serde_json::{Value, json};
use strata::{
    event::Button,
    prelude::*,
    testing::Backend,
    three::{Animation, Source},
};
use strata_layout::Rect;
use strata_render::{scene3d, shared_target::SharedRenderTarget};

use super::{gltf::Gltf, *};
use crate::support::backends;

fn cause(model: &Gltf) -> String {
    scene3d::Model::from_bytes(&model.glb(), None).unwrap_err().cause
}

#[test]
fn a_model_stands_in_for_its_fallback_and_tells_of_its_parts() {
    let (file, log) = (signal(Source::from(Gltf::animated().glb())), Log::default());
    let heard = log.clone();
    let (mut app, reports) = stage(Backend::Software, move || {
        rsx! {
            <Model src={file} fallback={<Card color="#0000ff" />}
                   on:load={move |info| heard.push(format!("{:?} {:?}", info.parts, info.clips[0]))}
                   on:error={move |error| heard.push(error.to_string())} />
            <Card color="#00ff00" position={[0.0, -3.0, 0.0]} />
        }
    });
    let places = [(-2.0, 0.0), (0.0, 0.0), (2.0, 0.0), (0.0, -3.0)];
    assert_eq!(places.map(|(x, y)| color_at(&mut app, x, y)), [RED, BLACK, RED, GREEN]);
    log.expect_one(r#"["machine", "left", "right"] (Some("move"), 2.0)"#);

    file.set("missing.glb".into());
    app.settle();
    assert_eq!(places.map(|(x, y)| color_at(&mut app, x, y)), [BLACK, BLUE, BLACK, GREEN]);
    log.expect_one("cannot load missing.glb");
    reports.expect_one("cannot load missing.glb");
}

#[test]
fn a_file_is_loaded_once_for_all_its_users() {
    let (_app, reports) =
        stage(Backend::Software, || rsx! { <Model src="gone.glb" /><Model src="gone.glb" /> });
    reports.expect_one("gone.glb");
}

#[test]
fn clips_move_nodes_morph_targets_and_joints_and_loop() {
    for backend in backends() {
        let (clip, time) = (signal(Animation::Rest), signal(0.0));
        let file = Source::from(Gltf::animated().glb());
        let (mut app, reports) =
            stage(backend, move || rsx! { <Model src={file} animation={clip} time={time} /> });
        for (name, seconds) in [("move", 1.5), ("morph", 3.5), ("skin", -0.5)] {
            clip.set(name.into());
            time.set(seconds);
            let left_behind = if name == "skin" { 2.0 } else { -2.0 };
            let places = [(-2.0, 2.3), (-2.0, 3.8), (-2.0, 1.8), (left_behind, 0.0)];
            assert_eq!(
                places.map(|(x, y)| color_at(&mut app, x, y)),
                [RED, RED, BLACK, BLACK],
                "{name}"
            );
        }
        clip.set(7.into());
        assert_eq!(color_at(&mut app, -2.0, 0.0), RED);
        reports.expect_one("Index(7)");
    }
}

#[test]
fn a_node_binds_its_part_and_gives_it_back() {
    let (bound, lift, shown, log) = (signal(true), signal(3.0), signal(true), Log::default());
    let (file, heard) = (Source::from(Gltf::machine().glb()), log.clone());
    let (mut app, reports) = stage(Backend::Software, move || {
        rsx! {
            <Model src={file} on:click={move |hit| heard.push(format!("model {:?}", hit.part))}>
                {if bound.get() {
                    <Node name="machine" color="#00ff00" />
                    <Node name="left" position={[-2.0, lift.get(), 0.0]} visible={shown} on:click={move |_| heard.push("left")}>
                        <BasicMaterial />
                        <Card color="#0000ff" position={[2.0, 0.0, 0.0]} />
                    </Node>
                    <Node name="nothing" />
                }}
            </Model>
        }
    });
    reports.expect_one("no part named \"nothing\"");
    let places = [(-2.0, 0.0), (-2.0, 3.0), (0.0, 3.0), (2.0, 0.0)];
    assert_eq!(places.map(|(x, y)| color_at(&mut app, x, y)), [BLACK, WHITE, BLUE, GREEN]);
    app.move_mouse(30.0, 20.0);
    app.mouse_down(Button::Primary);
    app.mouse_up(Button::Primary);
    assert_eq!(log.take(), ["left", "model Some(\"left\")"]);

    lift.set(0.0);
    assert_eq!(places.map(|(x, y)| color_at(&mut app, x, y)), [WHITE, BLACK, BLACK, GREEN]);
    lift.set(3.0);
    shown.set(false);
    assert_eq!(places.map(|(x, y)| color_at(&mut app, x, y)), [BLACK, BLACK, BLACK, GREEN]);
    bound.set(false);
    assert_eq!(places.map(|(x, y)| color_at(&mut app, x, y)), [RED, BLACK, BLACK, RED]);
}

#[test]
fn quantised_sparse_and_strip_data_is_read() {
    let mut model = Gltf::machine();
    // Normalised bytes, with the last corner moved to (1, 1) by a sparse value.
    let corners =
        model.accessor("VEC3", 5120, 4, &[129, 129, 0, 127, 129, 0, 129, 127, 0, 0, 0, 0]);
    let (index, value) =
        (model.accessor("SCALAR", 5121, 1, &[3]), model.accessor("VEC3", 5120, 1, &[127, 127, 0]));
    let model = model.with(|json| {
        json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
        json["accessors"][corners]["normalized"] = true.into();
        json["accessors"][corners]["sparse"] =
            json!({ "count": 1, "indices": { "bufferView": index, "componentType": 5121 }, "values": { "bufferView": value } });
        json["meshes"][0]["primitives"] = json!([{ "attributes": { "POSITION": corners }, "mode": 5, "material": 0 }]);
    });
    let (mut app, _) = stage(Backend::Software, move || rsx! { <Model src={model.glb()} /> });
    assert_eq!(
        [(1.2, -0.7), (2.7, 0.8), (3.2, 0.0)].map(|(x, y)| color_at(&mut app, x, y)),
        [RED, RED, BLACK]
    );
}

#[test]
fn each_kind_of_bad_model_names_its_cause() {
    let broken = |edit: fn(&mut Value)| cause(&Gltf::machine().with(edit));
    let causes = [
        (broken(|json| json["nodes"][1]["mesh"] = 5.into()), "node 1: mesh 5 is out of range"),
        (broken(|json| json["nodes"][1]["children"] = json!([0])), "cycle"),
        (broken(|json| json["nodes"][1]["children"] = json!([1])), "cycle"),
        (
            broken(|json| json["accessors"][0]["count"] = 3.into()),
            "index 3 is out of range for 3 vertices",
        ),
        (
            broken(|json| json["accessors"][0]["count"] = 9.into()),
            "accessor 0: it runs past the end",
        ),
        (
            broken(|json| json["accessors"][1]["count"] = 3_000_000_000_u64.into()),
            "the limit is 50 million",
        ),
        (
            broken(|json| json["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = 8.into()),
            "accessor 8",
        ),
        (broken(|json| json["buffers"][0]["byteLength"] = 999.into()), "buffer 0: it is truncated"),
        (
            broken(|json| json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])),
            "KHR_draco",
        ),
        (
            broken(|json| json["materials"][0]["normalTexture"] = json!({ "index": 0 })),
            "texture 0 is out of range",
        ),
    ];
    for (cause, words) in causes {
        assert!(cause.contains(words), "{cause:?} lacks {words:?}");
    }
}

#[test]
fn a_model_reads_only_files_under_its_folder() {
    let outer = Path::new(env!("CARGO_TARGET_TMPDIR")).join("model-folders");
    let inner = outer.join("inner");
    fs::create_dir_all(&inner).unwrap();
    for path in [outer.join("outer.bin"), inner.join("my data.bin")] {
        fs::write(path, Gltf::machine().buffer).unwrap();
    }
    let load = |edit: &dyn Fn(&mut Value), folder| {
        let text = format!("\u{feff}{:#}", Gltf::machine().with(edit).json).replace('\n', "\r\n");
        fs::write(inner.join("model.gltf"), text).unwrap();
        scene3d::Model::load(&inner.join("model.gltf"), folder)
            .map(drop)
            .map_err(|error| error.to_string())
    };
    let with_buffer =
        |uri: &str, folder| load(&|json| json["buffers"][0]["uri"] = uri.into(), folder);
    assert_eq!(with_buffer("my%20data.bin", None), Ok(()));
    assert_eq!(with_buffer("../outer.bin", Some(&*outer)), Ok(()));
    let absolute = outer.join("outer.bin").display().to_string();
    for uri in ["../outer.bin", "%2E%2E/outer.bin", &absolute, &format!("file://{absolute}")] {
        let error = with_buffer(uri, None).unwrap_err();
        assert!(error.contains("model.gltf") && error.contains(uri), "{error}");
    }
    let textured = |json: &mut Value| {
        json["buffers"][0]["uri"] = "my data.bin".into();
        json["materials"][0]["emissiveTexture"] = json!({ "index": 0 });
        json["textures"] = json!([{ "source": 0 }]);
        json["images"] = json!([{ "uri": "lost.png" }]);
    };
    assert!(load(&textured, None).unwrap_err().contains("image 0: cannot read \"lost.png\""));
}

/// Replaces or removes one value somewhere in the JSON.
fn mutate(value: &mut Value, rng: &mut fastrand::Rng) {
    let children: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if let Some(child) = rng.choice(children).filter(|_| rng.u8(..12) > 0) {
        return mutate(child, rng);
    }
    let odd = [
        json!(u32::MAX),
        json!(u64::MAX),
        json!(-1),
        json!(1e39),
        json!([]),
        json!({}),
        json!("MAT4"),
        Value::Null,
    ];
    *value = if rng.bool() { rng.u8(..9).into() } else { rng.choice(odd).unwrap() };
}

#[test]
fn damaged_models_load_or_fail_but_never_panic() {
    let (whole, mut rng) = (Gltf::animated(), fastrand::Rng::with_seed(8));
    let file = whole.glb();
    assert!(
        (0..file.len()).all(|length| scene3d::Model::from_bytes(&file[..length], None).is_err())
    );
    let (mut target, mut loaded) = (SharedRenderTarget::new(Rect::new(0.0, 0.0, 8.0, 8.0)), 0);
    for round in 0..1500 {
        let mut file =
            whole.clone().with(|json| (0..round % 3).for_each(|_| mutate(json, &mut rng))).glb();
        if round % 3 == 0 {
            let at = if rng.bool() {
                rng.usize(..20)
            } else {
                file.len() - 1 - rng.usize(..whole.buffer.len())
            };
            file[at] = rng.u8(..);
        }
        let Ok(model) = scene3d::Model::from_bytes(&file, None) else { continue };
        let (mut scene, _) = super::targets::seen_from(10.0);
        scene.edit(|graph| {
            model.place(graph, None).pose(graph, Some((rng.usize(..3), rng.f32() * 3.0)))
        });
        target.render_if_dirty(&scene);
        loaded += 1;
    }
    assert!((300..1200).contains(&loaded), "{loaded}");
}
