//! The custom_shader module.
