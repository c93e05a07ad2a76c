//! The swapchain module.
