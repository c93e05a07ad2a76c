//! Finding a device, and hearing of its failure.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

/// Why the GPU cannot draw.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The machine has no graphics driver that can run Strata's shaders.
    #[error("no GPU adapter: {0}")]
    NoAdapter(String),
    /// The adapter gave no device.
    #[error("the GPU adapter refused a device: {0}")]
    NoDevice(String),
    /// The adapter cannot draw into the window.
    #[error("the GPU adapter cannot present to this window")]
    UnsupportedSurface,
    /// The device is gone, and everything made from it.
    #[error("the GPU device was lost: {0}")]
    Lost(String),
    /// The device's memory ran out.
    #[error("the GPU is out of memory")]
    OutOfMemory,
    /// wgpu refused a call.
    #[error("the GPU refused a command: {0}")]
    Refused(String),
    /// There is no frame to read, or its texture lacks the usage `COPY_SRC`.
    #[error("the presenter holds no frame that can be read back")]
    Unreadable,
}

/// A wgpu device and its queue. Clones share them.
#[derive(Debug, Clone)]
pub struct GpuContext {
    adapter: Option<wgpu::Adapter>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    failures: Arc<Failures>,
}

#[derive(Debug, Default)]
struct Failures {
    loss: OnceLock<GpuError>,
    first_error: OnceLock<GpuError>,
}

impl GpuContext {
    /// Opens the best adapter for drawing without a window. wgpu's `WGPU_BACKEND` is honoured.
    pub fn new() -> Result<Self, GpuError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::with_instance(&wgpu::Instance::new(descriptor), None)
    }

    /// Opens an instance's best adapter: with a surface, the best that can present to it.
    pub fn with_instance(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| GpuError::NoAdapter(error.to_string()))?;
        let abilities = adapter.get_downlevel_capabilities().flags;
        if !abilities
            .contains(wgpu::DownlevelFlags::FRAGMENT_STORAGE | wgpu::DownlevelFlags::VERTEX_STORAGE)
        {
            return Err(GpuError::NoAdapter(format!(
                "{} has no storage buffers",
                adapter.get_info().name
            )));
        }
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("strata"),
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| GpuError::NoDevice(error.to_string()))?;
        let context = Self { adapter: Some(adapter), ..Self::from_device(device, queue) };
        context.catch_failures();
        Ok(context)
    }

    /// Uses the caller's device, whose handlers for errors and loss stay as they are.
    pub fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self { adapter: None, device, queue, failures: Arc::default() }
    }

    fn catch_failures(&self) {
        let failures = self.failures.clone();
        self.device.on_uncaptured_error(Arc::new(move |error| {
            failures.first_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => GpuError::OutOfMemory,
                error => GpuError::Refused(error.to_string()),
            });
        }));
        let failures = self.failures.clone();
        self.device.set_device_lost_callback(move |reason, message| {
            failures.loss.get_or_init(|| GpuError::Lost(format!("{reason:?} {message}")));
        });
    }

    /// The adapter, unless the device is the caller's.
    pub fn adapter(&self) -> Option<&wgpu::Adapter> {
        self.adapter.as_ref()
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// The device's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Whether the adapter only imitates a GPU on the processor, as lavapipe does.
    pub fn is_emulated(&self) -> bool {
        self.adapter()
            .is_some_and(|adapter| adapter.get_info().device_type == wgpu::DeviceType::Cpu)
    }

    /// The device's first failure, if it has had one. After that, open a new context.
    pub fn check(&self) -> Result<(), GpuError> {
        let Failures { loss, first_error } = &*self.failures;
        if first_error.get().is_some() && loss.get().is_none() {
            // A lost device refuses calls at once, but says why only when it is polled. If polling
            // fails too, which wgpu may say by a panic, the refusal is still the answer.
            let _ = catch_unwind(AssertUnwindSafe(|| self.device.poll(wgpu::PollType::Poll)));
        }
        loss.get().or(first_error.get()).cloned().map_or(Ok(()), Err)
    }
}
