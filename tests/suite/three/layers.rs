//! `KHR_materials_clearcoat` and `KHR_materials_specular`, against three.js.

use serde_json::{Value, json};
use strata::{prelude::*, three::Source};

use super::{gltf::Gltf, *};
use crate::support::backends;

/// A material, less its base, and what three.js 0.188 shows at `COLUMNS` of its bar in this scene.
fn materials() -> [(Value, [[u8; 3]; 4]); 9] {
    let specular = |extension| json!({ "extensions": { "KHR_materials_specular": extension } });
    let coat = |amount: f32, roughness: f32, mut maps: Value| {
        (maps["clearcoatFactor"], maps["clearcoatRoughnessFactor"]) =
            (amount.into(), roughness.into());
        json!({ "extensions": { "KHR_materials_clearcoat": maps } })
    };
    let [data, tilts, colors] =
        [json!({ "index": 0 }), json!({ "index": 1, "scale": 0.5 }), json!({ "index": 2 })];
    let mut occluded = coat(1.0, 0.6, json!({}));
    occluded["occlusionTexture"] = data.clone();
    [
        (json!({}), [[76, 57, 65], [66, 49, 52], [131, 70, 71], [126, 46, 48]]),
        (coat(1.0, 0.3, json!({})), [[84, 86, 108], [70, 66, 72], [196, 168, 168], [118, 46, 47]]),
        (coat(0.5, 0.6, json!({})), [[83, 71, 75], [71, 66, 62], [136, 81, 82], [123, 50, 52]]),
        (
            coat(1.0, 0.3, json!({ "clearcoatTexture": data })),
            [[88, 73, 79], [71, 63, 60], [184, 153, 153], [120, 46, 47]],
        ),
        (
            coat(1.0, 0.8, json!({ "clearcoatRoughnessTexture": data })),
            [[83, 78, 79], [72, 71, 67], [183, 151, 152], [118, 47, 48]],
        ),
        (
            coat(1.0, 0.3, json!({ "clearcoatNormalTexture": tilts })),
            [[86, 78, 91], [73, 77, 73], [141, 91, 92], [122, 47, 48]],
        ),
        (occluded, [[59, 50, 42], [51, 54, 37], [140, 91, 91], [119, 52, 54]]),
        (
            specular(json!({ "specularTexture": data })),
            [[74, 52, 60], [65, 45, 48], [123, 45, 47], [125, 36, 37]],
        ),
        (
            specular(json!({ "specularColorFactor": [6, 6, 6], "specularColorTexture": colors })),
            [[70, 82, 66], [62, 84, 54], [155, 68, 38], [128, 45, 37]],
        ),
    ]
}

const COLUMNS: [u32; 4] = [2, 32, 60, 90];

/// One bar of 100 by 10 pixels for each material, from the top. Its normals fan out as a cylinder's do.
fn bars() -> Gltf {
    let mut model = Gltf::square();
    model.texture(&[[60, 230, 120, 200], [200, 110, 30, 70]]);
    model.texture(&[[220, 128, 216, 255], [40, 160, 214, 255]]);
    model.texture(&[[60, 230, 120, 255], [200, 110, 30, 255]]);
    model.attribute("NORMAL", &[-0.96, 0.96, 0.96, -0.96].map(|x| [x, 0.0, 0.28]));
    model.attribute("TEXCOORD_0", &[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]);
    model.attribute(
        "POSITION",
        &[[-5.0, -1.0, 0.0], [5.0, -1.0, 0.0], [5.0, 0.0, 0.0], [-5.0, 0.0, 0.0]],
    );
    let mut primitive = model.primitive().clone();
    model.json["nodes"] = json!([]);
    for (row, (mut material, _)) in materials().into_iter().enumerate() {
        material["pbrMetallicRoughness"] = json!({ "baseColorFactor": [0.3, 0.02, 0.02, 1], "metallicFactor": 0, "roughnessFactor": 0.6 });
        primitive["material"] = model.push("materials", material).into();
        let mesh = model.push("meshes", json!({ "primitives": [primitive] }));
        model.push("nodes", json!({ "mesh": mesh, "translation": [0, 5 - row as i32, 0] }));
    }
    model.with(|json| {
        json["scenes"][0]["nodes"] = (0..materials().len()).collect();
        json["extensionsUsed"] =
            json!(["KHR_materials_unlit", "KHR_materials_clearcoat", "KHR_materials_specular"]);
    })
}

#[test]
fn coats_and_specular_maps_look_as_in_three_js() {
    for backend in backends() {
        let file = Source::from(bars().glb());
        let (mut app, reports) = stage(backend, move || {
            rsx! {
                <Model src={file} />
                <HemisphereLight color="#80c0ff" ground_color="#403000" position={[-1.0, 1.0, 0.0]} intensity=2.0 />
                <DirectionalLight position={[1.0, 0.0, 0.5]} intensity=2.0 />
                <PointLight position={[-9.0, 1.0, 2.0]} color="#80ff80" intensity=60.0 />
            }
        });
        let picture = app.screenshot();
        for (row, (material, expected)) in (0..).zip(materials()) {
            let found = COLUMNS.map(|x| picture.pixel(x, 10 * row + 5));
            let is_near = |(found, expected): (&[u8; 4], [u8; 3])| {
                found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 3)
            };
            assert!(
                found.iter().zip(expected).all(is_near),
                "{material} on {backend:?}: {found:?}"
            );
        }
        assert_eq!(reports.take(), [""; 0]);
    }
}
