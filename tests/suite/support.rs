//! What the machine offers the tests. With `STRATA_TEST_ALL` set, whatever is missing is a failure.

use std::{cell::RefCell, env, io::Write, process::Command, rc::Rc, sync::LazyLock, thread};

use strata::{embed::GpuContext, reactive::Owner, report::on_report, testing::Backend};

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

/// This thread's reports, from when it is made until it is dropped.
pub struct Reports(Owner, Rc<RefCell<Vec<String>>>);

impl Reports {
    pub fn listen() -> Self {
        let reports = Self(Owner::root(), Rc::default());
        let heard = reports.1.clone();
        reports.0.run(|| on_report(move |report| heard.borrow_mut().push(report.to_string())));
        reports
    }

    pub fn take(&self) -> Vec<String> {
        self.1.take()
    }

    /// Checks that there has been one report since the last look, and that it has these words.
    #[track_caller]
    pub fn expect_one(&self, words: &str) {
        let all = self.take();
        assert!(
            matches!(&all[..], [one] if one.contains(words)),
            "{words:?} is not alone in {all:?}"
        );
    }
}

impl Drop for Reports {
    fn drop(&mut self) {
        self.0.dispose();
    }
}

/// What a process may use.
pub struct Cap {
    pub mebibytes: u32,
    /// Of the processor's time, so that a busy machine changes nothing.
    pub seconds: u32,
}

/// Runs the current test in a process of its own, where no other test uses the heap. A cap holds on
/// Linux only.
pub fn alone(cap: Option<Cap>, test: impl FnOnce()) {
    const CHILD: &str = "STRATA_TEST_ALONE";
    if env::var_os(CHILD).is_some() {
        return test();
    }
    let program = env::current_exe().unwrap();
    let mut command = Command::new(&program);
    if let Some(Cap { mebibytes, seconds }) = cap.filter(|_| cfg!(target_os = "linux")) {
        let script =
            format!(r#"ulimit -d {} && ulimit -t {seconds} && exec "$@""#, mebibytes << 10);
        command = Command::new("sh");
        // Each thread's stack counts as memory.
        command.args(["-c", &script, "sh"]).arg(program).env("RAYON_NUM_THREADS", "2");
    }
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(CHILD, "1");
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && printed.contains("1 passed"),
        "{}\n{printed}",
        output.status
    );
    print!("{printed}");
}
