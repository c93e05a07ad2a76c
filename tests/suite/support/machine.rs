//! What the machine offers the tests. With `STRATA_TEST_ALL` set, whatever is missing is a failure.

use std::{env, io::Write, sync::LazyLock};

use strata::{embed::GpuContext, testing::Backend};

/// Fails under `STRATA_TEST_ALL`, and otherwise says which tests are left out and why.
pub fn left_out(tests: &str, why: impl std::fmt::Display) {
    assert!(env::var_os("STRATA_TEST_ALL").is_none(), "{tests} cannot run: {why}");
    // Written directly, because the test runner hides what a passing test prints.
    _ = writeln!(std::io::stderr(), "\nleft out: {tests} ({why}). `scripts/test` runs everything.");
}

/// The device that the GPU tests share, if there is an adapter.
pub fn gpu() -> Option<&'static GpuContext> {
    static GPU: LazyLock<Option<GpuContext>> =
        LazyLock::new(|| GpuContext::new().map_err(|why| left_out("the GPU tests", why)).ok());
    GPU.as_ref()
}

/// The backends that can run here.
pub fn backends() -> Vec<Backend> {
    [Backend::Software].into_iter().chain(gpu().map(|_| Backend::Gpu)).collect()
}
