//! Custom shaders: a field of particles that a compute pass moves, around a sphere shaded in GLSL.
//!
//! They need a GPU. The software backend draws the particles where they start, and the sphere's fallback.

use strata::{
    prelude::*,
    three::custom_shader::{ComputePass, CustomShaderPipeline, StorageBuffer},
};

const PARTICLES: u32 = 32 * 1024;

/// `<Points>` reads the fields `position`, `size` and `color`.
const MOVE_PARTICLES: &str = "
    struct Clock { time: f32, elapsed: f32 }
    struct Particle { position: vec3f, size: f32, color: vec4f }
    @group(0) @binding(0) var<uniform> clock: Clock;
    @group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

    @compute @workgroup_size(64)
    fn step(@builtin(global_invocation_id) id: vec3u) {
        let p = particles[id.x].position;
        let radius = length(p.xz);
        let angle = atan2(p.z, p.x) + clock.elapsed * 2.0 * pow(radius, -1.5);
        let wave = sin(2.0 * angle + 3.0 * radius - clock.time);
        let height = mix(p.y, 0.12 * (radius - 1.0) * wave, min(clock.elapsed, 1.0));
        particles[id.x].position = vec3f(radius * cos(angle), height, radius * sin(angle));
        particles[id.x].size = 1.0 + 0.5 * wave;
    }";

fn particle_field() -> CustomShaderPipeline {
    let particle = |index: u32| {
        let outwards = (index as f32 / PARTICLES as f32).powf(1.3);
        let radius = 1.4 + 2.2 * outwards;
        // Multiples of an irrational angle never line up, so the ring looks even.
        let (sin, cos) = (f64::from(index) * 2.399_963).sin_cos();
        let color = Vec3::new(1.0, 0.5, 0.12).lerp(Vec3::new(0.07, 0.25, 1.0), outwards.sqrt());
        [radius * cos as f32, 0.0, radius * sin as f32, 1.0, color.x, color.y, color.z, 0.7]
    };
    let pass = ComputePass { source: MOVE_PARTICLES.into(), workgroups: [PARTICLES / 64, 1, 1] };
    let mut pipeline = CustomShaderPipeline::computing([pass]);
    let particles: Vec<_> = (0..PARTICLES).map(particle).collect();
    pipeline.set_buffer("particles", StorageBuffer::new(&particles));
    pipeline
}

fn shader() -> View {
    let (time, elapsed) = (signal(0.0_f32), signal(0.0_f32));
    on_frame(move |since| {
        elapsed.set(since.as_secs_f32());
        time.update(|time| *time += since.as_secs_f32());
    });
    let field = particle_field();
    rsx! {
        <Canvas3D class="h-screen w-full bg-slate-950">
            <PerspectiveCamera fov=40.0 position={[0.0, 3.0, 8.0]} />
            <OrbitControls />
            <Mesh>
                <SphereGeometry width_segments=64 height_segments=32 />
                <ShaderMaterial fallback="#f97316"
                    vertex="#version 450
                        layout(location = 0) in vec3 position;
                        layout(location = 1) in vec3 normal;
                        layout(location = 0) out vec3 place;
                        layout(location = 1) out vec3 facing;
                        layout(binding = 0) uniform Camera { mat4 model_view; mat4 projection; };
                        void main() {
                            place = position;
                            facing = (model_view * vec4(normal, 0.0)).xyz;
                            gl_Position = projection * model_view * vec4(position, 1.0);
                        }"
                    fragment="#version 450
                        layout(location = 0) in vec3 place;
                        layout(location = 1) in vec3 facing;
                        layout(location = 0) out vec4 color;
                        layout(binding = 1) uniform Clock { float time; };
                        void main() {
                            float bands = sin(14.0 * place.y + 1.5 * sin(5.0 * place.x + time) * sin(4.0 * place.z));
                            float rim = pow(1.0 - abs(normalize(facing).z), 2.0);
                            vec3 surface = mix(vec3(0.8, 0.25, 0.1), vec3(1.0, 0.65, 0.25), 0.5 + 0.5 * bands);
                            color = vec4(mix(surface, vec3(1.0, 0.95, 0.8), rim), 1.0);
                        }">
                    <Uniform name="time" value={time} />
                </ShaderMaterial>
            </Mesh>
            <Points pipeline={field} buffer="particles" size=2.0>
                <Uniform name="time" value={time} />
                <Uniform name="elapsed" value={elapsed} />
            </Points>
        </Canvas3D>
    }
}

fn main() -> strata::Result<()> {
    Window::new().title("Custom shaders").size(1000, 700).launch(shader)
}
