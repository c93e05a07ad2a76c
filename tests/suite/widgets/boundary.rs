use strata::{prelude::*, report::on_report, testing::Harness};

use super::{mount, ms};

#[component]
fn Guarded(children: View) -> View {
    rsx! {
        <ErrorBoundary fallback={|failure| rsx! {
            <button id="retry" on:click={move |_| failure.retry()}>{failure}</button>
        }}>{children}</ErrorBoundary>
    }
}

/// Breaks in the place that `fault` names.
#[component]
fn Faulty(fault: Live<&'static str>) -> View {
    let check = move |place: &str, fault: &str| assert!(place != fault, "broke in {place}");
    check("body", fault.peek());
    let derived = memo(move || check("memo", fault.get()));
    effect(move || check("effect", fault.get()));
    interval(ms(10), move || check("timer", fault.peek()));
    resource(move || {
        let fault = fault.get();
        background(move || {
            check("task", fault);
            Ok::<_, ()>(())
        })
    });
    rsx! {
        <button id="inside" on:click={move |_| match fault.peek() {
            "fail" => fail("broke in fail"),
            fault => check("handler", fault),
        }}>fine{check("binding", fault.get())}{derived.get()}</button>
    }
}

fn dashboard(first: &'static str) -> (Harness, (Signal<&'static str>, Signal<Vec<String>>)) {
    mount(|| {
        let (fault, reports, clicks) = (signal(first), signal(Vec::new()), signal(0));
        on_report(move |report| reports.update(|all| all.push(report.to_string())));
        let view = rsx! {
            <main><Guarded>before<Faulty fault={fault} />after</Guarded></main>
            <button id="outside" on:click={move |_| clicks.update(|n| *n += 1)}>{clicks}</button>
        };
        ((fault, reports), view)
    })
}

#[test]
fn a_fault_shows_the_fallback_while_the_rest_lives_and_can_be_retried() {
    for place in ["body", "binding", "memo", "effect", "timer", "task", "handler", "fail"] {
        for is_there_at_first in [true, false] {
            let (mut app, (fault, reports)) = dashboard(if is_there_at_first { place } else { "" });
            if place == "body" && !is_there_at_first {
                continue;
            }
            app.frame();
            fault.set(place);
            app.advance(ms(20));
            app.settle();
            if matches!(place, "handler" | "fail") {
                app.click("#inside");
            }
            assert_eq!(app.text("main"), format!("broke in {place}"));
            assert_eq!(reports.peek(), [format!("an error boundary caught: broke in {place}")]);
            app.click("#outside");
            assert_eq!(app.text("#outside"), "1");
            fault.set("");
            app.click("#retry");
            assert_eq!(app.text("main"), "beforefineafter");
        }
    }
}

#[test]
fn the_nearest_boundary_catches_and_a_broken_fallback_goes_to_the_next() {
    let (mut app, ()) = mount(|| {
        on_report(|_| {});
        let view = rsx! {
            <main><Guarded>kept, <Guarded><Faulty fault="body" /></Guarded></Guarded></main>
            <aside><Guarded>
                <ErrorBoundary fallback={|_| rsx! { <Faulty fault="binding" /> }}>
                    <Faulty fault="body" />
                </ErrorBoundary>
            </Guarded></aside>
        };
        ((), view)
    });
    assert_eq!(app.text("main"), "kept, broke in body");
    assert_eq!(app.text("aside"), "broke in binding");
}

#[test]
#[should_panic(expected = "broke in effect")]
fn outside_a_boundary_a_panic_goes_on() {
    mount(|| ((), rsx! { <Faulty fault="effect" /> })).0.frame();
}

#[test]
fn an_err_from_a_component_a_binding_or_a_handler_is_caught() {
    #[component]
    fn Port(text: &'static str) -> Result<View, std::num::ParseIntError> {
        let port: u16 = text.parse()?;
        Ok(rsx! { {port} })
    }
    let (mut app, text) = mount(|| {
        on_report(|_| {});
        let text = signal("80");
        let view = rsx! {
            <p id="component"><Guarded><Port text="" /></Guarded></p>
            <p id="binding"><Guarded>{text.get().parse::<u8>()}</Guarded></p>
            <p id="handler"><Guarded><button id="go" on:click={|_| Err("refused")}>Go</button></Guarded></p>
        };
        (text, view)
    });
    assert_eq!(app.text("#binding"), "80");
    text.set("800");
    app.click("#go");
    assert_eq!(app.text("#component"), "".parse::<u16>().unwrap_err().to_string());
    assert_eq!(app.text("#binding"), "800".parse::<u8>().unwrap_err().to_string());
    assert_eq!(app.text("#handler"), "refused");
}
