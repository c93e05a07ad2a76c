//! The rsx!, #[component] and classes! macros of Strata.
