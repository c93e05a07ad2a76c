//! What the tests share.

mod machine;

use std::{cell::RefCell, env, process::Command, rc::Rc, thread};

use strata::{reactive::Owner, report::on_report};

pub use machine::{backends, gpu, left_out};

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
