//! The one channel for problems that an app survives, such as a missing image or a duplicate key.
//!
//! Reports go to standard error unless something listens.
//!
//! ```
//! # let app = strata::reactive::Owner::root();
//! # app.run(|| {
//! strata::report::on_report(|report| println!("logged: {report}"));
//! strata::report::report("the sensor file is empty");
//! # });
//! ```

use std::{cell::RefCell, fmt, rc::Rc};

use crate::reactive::on_cleanup;

/// A problem that did not stop the app.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// What went wrong, and where.
    pub message: String,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

type Listener = Rc<dyn Fn(&Report)>;

thread_local! {
    static LISTENERS: RefCell<Vec<Listener>> = const { RefCell::new(Vec::new()) };
}

/// Tells this thread's listeners of a problem, or prints it if there are none.
pub fn report(message: impl fmt::Display) {
    let report = Report { message: message.to_string() };
    let listeners = LISTENERS.with_borrow(Vec::clone);
    if listeners.is_empty() {
        eprintln!("strata: {report}");
    }
    for listener in listeners {
        listener(&report);
    }
}

/// Receives this thread's reports, in place of standard error, until the calling component ends.
pub fn on_report(listener: impl Fn(&Report) + 'static) {
    let listener: Listener = Rc::new(listener);
    LISTENERS.with_borrow_mut(|all| all.push(listener.clone()));
    on_cleanup(move || LISTENERS.with_borrow_mut(|all| all.retain(|l| !Rc::ptr_eq(l, &listener))));
}
