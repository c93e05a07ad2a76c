use std::sync::{Arc, Mutex, mpsc};

use strata::{prelude::*, testing::Harness};

use super::{mount, ms};

fn show(data: Resource<u32, String>) -> View {
    rsx! { <p>{data.is_pending()} {data.get():?} {data.error():?}</p> }
}

/// Runs frames until the text is `expected`, for work that `settle` knows nothing of.
#[track_caller]
fn wait_for(app: &mut Harness, expected: &str) {
    for _ in 0..10_000 {
        if app.text("p") == expected {
            return;
        }
        std::thread::sleep(ms(2));
    }
    assert_eq!(app.text("p"), expected);
}

#[test]
fn it_is_pending_then_has_a_value_or_an_error_and_keeps_the_last_value() {
    let (mut app, (input, data)) = mount(|| {
        let input = signal("7");
        let data = resource(move || {
            let text = input.get();
            background(move || text.parse().map_err(|_| format!("bad {text}")))
        });
        ((input, data), show(data))
    });
    assert!(data.is_pending() && data.get().is_none());
    app.settle();
    assert_eq!(app.text("p"), "false Some(7) None");
    input.set("x");
    assert_eq!(app.text("p"), "true Some(7) None");
    app.settle();
    assert_eq!(app.text("p"), "false Some(7) Some(\"bad x\")");
    input.set("8");
    app.settle();
    assert_eq!(app.text("p"), "false Some(8) None");
    data.reload();
    assert_eq!(app.text("p"), "true Some(8) None");
    app.settle();
    assert!(app.is_idle());
}

#[test]
fn a_slow_answer_never_replaces_a_newer_one() {
    let (release, released) = mpsc::channel::<()>();
    let released = Arc::new(Mutex::new(released));
    let (mut app, input) = mount(|| {
        let input = signal(1);
        let data = resource(move || {
            let (number, released) = (input.get(), released.clone());
            async move {
                if number == 1 {
                    _ = background(move || released.lock().unwrap().recv()).await;
                }
                Ok(number)
            }
        });
        (input, show(data))
    });
    app.frame();
    input.set(2);
    wait_for(&mut app, "false Some(2) None");
    drop(release);
    app.settle();
    assert_eq!(app.text("p"), "false Some(2) None");
}

#[test]
fn it_awaits_a_task_of_a_tokio_runtime_on_another_thread() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    let tokio = runtime.handle().clone();
    let (mut app, ()) = mount(|| {
        let data = resource(move || {
            let task = tokio.spawn(async { tokio::time::sleep(ms(5)).await });
            async { task.await.map(|()| 42).map_err(|error| error.to_string()) }
        });
        ((), show(data))
    });
    assert_eq!(app.text("p"), "true None None");
    std::thread::spawn(move || runtime.block_on(async { tokio::time::sleep(ms(500)).await }));
    wait_for(&mut app, "false Some(42) None");
}

#[test]
fn a_load_ends_with_its_component() {
    #[component]
    fn Loader(token: Arc<()>) -> View {
        show(resource(move || {
            let token = token.clone();
            async move {
                std::future::pending::<()>().await;
                drop(token);
                Ok(0)
            }
        }))
    }
    let token = Arc::new(());
    let lent = Arc::downgrade(&token);
    let (mut app, shown) = mount(|| {
        let shown = signal(true);
        (shown, rsx! { {if shown.get() { <Loader token={lent.upgrade().unwrap()} /> }} })
    });
    app.frame();
    assert!(Arc::strong_count(&token) > 1);
    shown.set(false);
    app.frame();
    assert_eq!(Arc::strong_count(&token), 1);
}
