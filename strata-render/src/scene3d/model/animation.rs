//! Reads and samples animations (glTF 2.0, section 3.11 and appendix C).

use glam::{Quat, Vec4};
use gltf::json;
use gltf::json::animation::{Interpolation, Property};

use super::file::{File, item, valid};
use super::node::Pose;
use super::{Fault, within};

/// One animation of a model.
#[derive(Debug)]
pub struct Clip {
    /// Its name in the file, if it has one.
    pub name: Option<String>,
    /// The time of its last keyframe, in seconds.
    pub duration: f32,
    channels: Vec<Channel>,
}

#[derive(Debug)]
struct Channel {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    /// At least one, in order.
    times: Vec<f32>,
    /// `width` numbers for each time, between its two tangents in a cubic spline.
    values: Vec<f32>,
    width: usize,
}

pub(super) fn read_clips(file: &File, places: &[usize]) -> Result<Vec<Clip>, Fault> {
    let read = |animation: &json::Animation| {
        let channels =
            animation.channels.iter().map(|channel| read_channel(file, animation, channel, places));
        let channels: Vec<Channel> = channels.collect::<Result<_, _>>()?;
        let duration =
            channels.iter().flat_map(|channel| channel.times.last()).fold(0.0, |a, &b| b.max(a));
        Ok(Clip { name: animation.name.clone(), duration, channels })
    };
    file.root
        .animations
        .iter()
        .enumerate()
        .map(|(index, animation)| within("animation", index, || read(animation)))
        .collect()
}

fn read_channel(
    file: &File,
    animation: &json::Animation,
    channel: &json::animation::Channel,
    places: &[usize],
) -> Result<Channel, Fault> {
    let sampler = item(&animation.samplers, "sampler", channel.sampler.value())?;
    let (property, interpolation) =
        (valid(&channel.target.path, "path")?, valid(&sampler.interpolation, "interpolation")?);
    let times = file.elements::<f32, 1>(sampler.input.value())?.into_flattened();
    if times.is_empty() || !times.is_sorted() || !times.iter().all(|time| time.is_finite()) {
        return Err("its keyframe times are missing or out of order".into());
    }
    let output = sampler.output.value();
    let entries = times.len() * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
    let (values, width) = match property {
        Property::Translation | Property::Scale => {
            (file.elements::<f32, 3>(output)?.into_flattened(), 3)
        }
        Property::Rotation => (file.elements::<f32, 4>(output)?.into_flattened(), 4),
        Property::MorphTargetWeights => {
            let weights = file.elements::<f32, 1>(output)?.into_flattened();
            let width = weights.len() / entries;
            (weights, width)
        }
    };
    if values.len() != entries * width {
        return Err(format!("{} numbers do not fit {} keyframes", values.len(), times.len()));
    }
    Ok(Channel {
        node: *item(places, "node", channel.target.node.value())?,
        property,
        interpolation,
        times,
        values,
        width,
    })
}

impl Clip {
    /// Overwrites what the clip animates with its state at `time`, looping.
    pub(super) fn apply(&self, time: f32, poses: &mut [Pose]) {
        let time =
            Some(time.rem_euclid(self.duration)).filter(|time| time.is_finite()).unwrap_or(0.0);
        for channel in &self.channels {
            let pose = &mut poses[channel.node];
            match channel.property {
                Property::Translation => channel.sample(time, pose.position.as_mut()),
                Property::Scale => channel.sample(time, pose.scale.as_mut()),
                Property::Rotation => pose.rotation = channel.sample_rotation(time),
                Property::MorphTargetWeights => {
                    pose.weights.resize(channel.width, 0.0);
                    channel.sample(time, &mut pose.weights);
                }
            }
        }
    }
}

impl Channel {
    /// The keyframes around `time`, and how far it is from one to the other.
    fn interval(&self, time: f32) -> (usize, usize, f32) {
        let after = self.times.partition_point(|&key| key <= time);
        let (from, to) = (after.saturating_sub(1), after.min(self.times.len() - 1));
        (
            from,
            to,
            if from == to {
                0.0
            } else {
                (time - self.times[from]) / (self.times[to] - self.times[from])
            },
        )
    }

    fn sample(&self, time: f32, out: &mut [f32]) {
        let (from, to, t) = self.interval(time);
        for (component, out) in out.iter_mut().enumerate() {
            let entry = |entry: usize| self.values[entry * self.width + component];
            *out = match self.interpolation {
                Interpolation::Step => entry(from),
                Interpolation::Linear => entry(from) + (entry(to) - entry(from)) * t,
                Interpolation::CubicSpline => {
                    let (start, end) = (entry(3 * from + 1), entry(3 * to + 1));
                    let tangents = entry(3 * from + 2) * (1.0 - t) - entry(3 * to) * t;
                    let span = self.times[to] - self.times[from];
                    start
                        + (end - start) * t * t * (3.0 - 2.0 * t)
                        + tangents * span * t * (1.0 - t)
                }
            };
        }
    }

    fn sample_rotation(&self, time: f32) -> Quat {
        let unit = |value: Vec4| Quat::from_vec4(value.normalize_or(Vec4::W));
        if self.interpolation == Interpolation::Linear {
            let (from, to, t) = self.interval(time);
            let key = |key: usize| unit(Vec4::from_slice(&self.values[4 * key..]));
            return key(from).slerp(key(to), t);
        }
        let mut value = Vec4::W;
        self.sample(time, value.as_mut());
        unit(value)
    }
}
