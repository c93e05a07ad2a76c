use std::{cell::RefCell, fmt::Display, rc::Rc};

use strata::prelude::*;

use super::{mount, text_of};

#[derive(Clone, PartialEq)]
struct User {
    name: String,
    nick: Option<String>,
}

impl User {
    fn greeting(self) -> String {
        shout(self.name)
    }
}

fn user(name: &str) -> User {
    User { name: name.into(), nick: Some(name.to_uppercase()) }
}

fn shout(text: String) -> String {
    text + "!"
}

fn quoted(value: impl Display) -> String {
    format!("'{value}'")
}

#[test]
fn a_capture_can_be_moved_in_many_places_and_used_afterwards() {
    let (name, ann, picked) = (String::from("a"), user("ann"), signal(String::new()));
    let view = rsx! {
        <button id="b" title={name} on:click={move |_| picked.update(|all| *all += &shout(name))}>
            {name} {shout(name)} {format!("{name}{0}", shout(ann.name))} {ann.nick.unwrap_or_default()}
        </button>
        {if picked.get().is_empty() { {name} } else { {for _ in 0..2 { {User { name, nick: None }.name} }} }}
        {picked}
    };
    assert_eq!((name.as_str(), ann.name.as_str()), ("a", "ann"));
    let mut app = mount(|| view);
    app.click("#b");
    app.click("#b");
    assert_eq!(app.text("#root"), "a a! aann! ANNaaa!a!");
}

#[test]
fn closures_are_cloned_and_generic_functions_stay_generic() {
    let name = String::from("n");
    let label = move |suffix: &str| format!("{name}{suffix}");
    let text = String::from("t");
    assert_eq!(
        text_of(rsx! { {label("1")} {label("2")} {quoted(&text) + &quoted(1)} }),
        "n1 n2 't''1'"
    );
    assert_eq!(label("3"), "n3");
}

#[test]
fn a_handler_keeps_its_own_state_and_shares_an_rc() {
    let (log, clicks) = (Rc::new(RefCell::new(Vec::new())), 0);
    let view = rsx! {
        <button id="b" on:click={|_| { clicks += 1; log.borrow_mut().push(clicks) }}>x</button>
    };
    let mut app = mount(|| view);
    app.click("#b");
    app.click("#b");
    assert_eq!(*log.borrow(), [1, 2]);
}

#[test]
fn nested_markup_and_closures_capture_too() {
    let (users, mark) = (vec![user("a"), user("b")], String::from("*"));
    let view = rsx! {
        {users.into_iter().map(move |user| rsx! { <li>name {user.name}{mark}</li> }).collect::<Vec<_>>()}
        {{ let total = users.len(); vec![mark; total] }}
        {matches!(users.first(), Some(first) if first.name != mark)}
    };
    assert_eq!(text_of(view), "name a*name b***true");
}

#[test]
fn loops_can_borrow_their_items() {
    const TAGS: &[&str] = &["x", "y"];
    let (users, numbers, line) = (vec![user("a"), user("b")], [1, 2], String::from("p q"));
    let view = rsx! {
        {for user in &users { <i>{user.name}</i> }}
        {for (index, n) in numbers.iter().enumerate() { {index}:{*n * 2}{format!("{n}")}, }}
        {for word in line.split(' ') { <b title={word}>{word.to_uppercase()}</b> }}
        {for tag in TAGS { {tag} }}
        {for user in users.iter(), key = user.name { {user.get().name} }}
    };
    assert_eq!(text_of(view), "ab0:21,1:42,PQxyab");
}

#[test]
fn a_consuming_method_gets_a_clone_and_an_arm_owns_its_text() {
    let (ann, query) = (user("ann"), signal(String::from("b")));
    let view = rsx! {
        {ann.greeting()}{match query.get().as_str() { "a" => <hr>, other => <b>{other}</b> }}
    };
    assert_eq!(text_of(view), "ann!b");
}

#[test]
fn a_method_can_show_its_fields() {
    struct Page {
        title: String,
    }
    impl Page {
        fn view(&self) -> View {
            rsx! { <h1>{self.title} {self.title.len()}</h1> }
        }
    }
    assert_eq!(text_of(Page { title: "abc".into() }.view()), "abc 3");
}
