//! Checks that the structs and constants of `bindings.wgsl` are those of the Rust side.

use std::mem::offset_of;

use naga::{Expression, Literal, TypeInner};

use super::assets::MapLayout;
use crate::scene3d::environment::{LEVELS, MIN_LEVEL_SIZE};
use crate::scene3d::placement::Placement;
use crate::scene3d::prepare::{Globals, Lamp};
use crate::scene3d::shadow::ShadowView;
use crate::scene3d::tables::Surface;

fn module() -> naga::Module {
    naga::front::wgsl::parse_str(strata_shaders::scene::MESH).unwrap()
}

#[test]
fn structs_have_the_same_fields_at_the_same_offsets() {
    let module = module();
    macro_rules! check {
        ($name:ident: $($field:ident)*) => {
            let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(stringify!($name))).unwrap();
            let TypeInner::Struct { members, span } = &found.inner else { panic!("not a struct") };
            let fields: Vec<_> = members.iter().map(|field| (field.name.as_deref().unwrap(), field.offset as usize)).collect();
            assert_eq!(fields, [$((stringify!($field), offset_of!($name, $field))),*]);
            assert_eq!(*span as usize, size_of::<$name>(), stringify!($name));
        };
    }
    check!(Globals: view_projection view eye diffuse_harmonics ambient environment_size fog_color
        tone_mapping fog_ramp size scale light_count);
    check!(Placement: columns tint mesh);
    check!(Surface: color emissive alpha_cutoff reflectance grazing_reflectance outline_color
        outline_width roughness metalness stroke_width flags clearcoat clearcoat_roughness);
    check!(Lamp: position kind axis inverse_range color decay ground first_shadow cone_ramp shadow_count);
    check!(ShadowView: view_projection origin size layer normal_offset);
    check!(MapLayout: linear offset present normal_scale occlusion_strength clearcoat_normal_scale);
    assert_eq!((size_of::<Placement>(), size_of::<Surface>()), (64, 96));
}

#[test]
fn constants_have_the_same_values() {
    let module = module();
    let expected = [
        ("UNLIT", Surface::UNLIT),
        ("RECEIVES_SHADOW", Surface::RECEIVES_SHADOW),
        ("BLENDS", Surface::BLENDS),
        ("HEMISPHERE", Lamp::HEMISPHERE),
        ("LOCAL", Lamp::LOCAL),
        ("ENVIRONMENT_LEVELS", LEVELS as u32),
        ("MIN_LEVEL_SIZE", MIN_LEVEL_SIZE as u32),
    ];
    let expected = expected.map(|(name, value)| (name, Literal::U32(value)));
    let floats = [
        ("WIDEST_STROKE", Surface::WIDEST_STROKE),
        ("COAT_REFLECTANCE", Surface::COAT_REFLECTANCE),
    ];
    for (name, value) in
        expected.into_iter().chain(floats.map(|(name, value)| (name, Literal::F32(value))))
    {
        let (_, constant) = module
            .constants
            .iter()
            .find(|(_, constant)| constant.name.as_deref() == Some(name))
            .unwrap();
        assert_eq!(module.global_expressions[constant.init], Expression::Literal(value), "{name}");
    }
}
