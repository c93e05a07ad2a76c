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

use std::{cell::RefCell, fmt, io::Write, rc::Rc};

use crate::reactive::{on_cleanup, untrack};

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

/// It is borrowed while it runs.
type Listener = Rc<RefCell<dyn Fn(&Report)>>;

thread_local! {
    static LISTENERS: RefCell<Vec<Listener>> = const { RefCell::new(Vec::new()) };
    static PRINTER: RefCell<Printer> = RefCell::default();
}

/// Tells this thread's listeners of a problem, or prints it if there are none. What a background
/// job reports goes to the thread that started it.
pub fn report(message: impl fmt::Display) {
    let report = Report { message: message.to_string() };
    let mut heard = false;
    for listener in LISTENERS.with_borrow(Vec::clone) {
        // A listener that causes a report would otherwise hear of it without end.
        if let Ok(listener) = listener.try_borrow_mut() {
            untrack(|| listener(&report));
            heard = true;
        }
    }
    if !heard {
        PRINTER.with_borrow_mut(|printer| printer.print(report, &mut std::io::stderr()));
    }
}

/// Receives this thread's reports, in place of standard error, until the calling component ends.
pub fn on_report(listener: impl Fn(&Report) + 'static) {
    let listener: Listener = Rc::new(RefCell::new(listener));
    LISTENERS.with_borrow_mut(|all| all.push(listener.clone()));
    on_cleanup(move || LISTENERS.with_borrow_mut(|all| all.retain(|l| !Rc::ptr_eq(l, &listener))));
}

/// Calls `work`, and keeps what it reports for another thread to tell.
pub(crate) fn collect<T>(work: impl FnOnce() -> T) -> (T, Vec<Report>) {
    let reports = Rc::new(RefCell::new(Vec::new()));
    let kept = reports.clone();
    let keep = move |report: &Report| kept.borrow_mut().push(report.clone());
    // A job that waits for its parallel parts lends its thread to other jobs.
    let outer = LISTENERS.replace(vec![Rc::new(RefCell::new(keep))]);
    let result = work();
    LISTENERS.set(outer);
    (result, reports.take())
}

/// Keeps a problem that comes back with every frame from filling a disk.
#[derive(Default)]
struct Printer {
    /// The latest distinct reports, oldest first, each with how often it has come.
    recent: Vec<(Report, u64)>,
}

impl Printer {
    const REMEMBERED: usize = 32;

    fn print(&mut self, report: Report, out: &mut impl Write) {
        let known = self.recent.iter().position(|(other, _)| *other == report);
        let count = known.map_or(1, |at| self.recent.remove(at).1 + 1);
        // Unlike `eprintln!`, this outlives a log collector that has gone away.
        _ = match count {
            1 => writeln!(out, "strata: {report}"),
            _ if count == 10_u64.pow(count.ilog10()) => {
                writeln!(out, "strata: {report} ({count} times)")
            }
            _ => Ok(()),
        };
        if self.recent.len() == Self::REMEMBERED {
            self.recent.remove(0);
        }
        self.recent.push((report, count));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_report_is_printed_at_each_power_of_ten() {
        let (mut printer, mut out) = (Printer::default(), Vec::new());
        for message in ["a", "b"].repeat(99).into_iter().chain(["a"]) {
            printer.print(Report { message: message.into() }, &mut out);
        }
        let printed = String::from_utf8(out).unwrap().replace("strata: ", "");
        assert_eq!(printed, "a\nb\na (10 times)\nb (10 times)\na (100 times)\n");
    }
}
