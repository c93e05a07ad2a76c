use std::{cell::RefCell, collections::BTreeMap, fmt::Display, rc::Rc};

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
fn markup_in_a_closure_can_borrow_its_argument() {
    let (items, users) = (vec![String::from("x"), "y".into()], signal(vec![user("a"), user("b")]));
    let (picked, nick) = (signal(String::new()), Some(String::from("n")));
    let mut app = mount(move || {
        rsx! {
            {items.iter().map(|x| rsx! { <li>{x}</li> }).collect::<Vec<_>>()}
            {users.get().iter().enumerate().filter(|(_, user)| user.name != "a").map(|(n, user)| {
                let id = user.name.to_uppercase();
                rsx! { <button id={id} on:click={|_| picked.set(user.name.clone())}>{n}{user.name}</button> }
            }).collect::<Vec<_>>()}
            {nick.as_deref().map(|nick| rsx! { <i title={nick}>{format!("({nick})")}</i> })}
            {users.with(|all| all.first().map(move |first| rsx! { {first.name}/{all.len()} }))}
            {picked}
        }
    });
    app.click("#B");
    assert_eq!(app.text("#root"), "xy1b(n)a/2b");
    users.set(vec![user("c")]);
    assert_eq!(app.text("#root"), "xy0c(n)c/1b");
}

#[test]
fn a_keyed_loop_takes_values_references_and_tuples_of_them() {
    #[derive(Clone)]
    struct Shelf;
    impl Shelf {
        fn keys(&self) -> Vec<u32> {
            vec![1, 2]
        }
    }
    let (shelf, users) = (Shelf, vec![user("a"), user("b")]);
    let ages = signal(BTreeMap::from([(String::from("x"), 7)]));
    let mut app = mount(move || {
        rsx! {
            {for n in shelf.keys() { {n + 1} }};
            {for n in shelf.keys(), key = n { {n.get() * 2} }};
            {for name in ages.get().keys(), key = name { {name} }};
            {for (name, age) in ages.get().iter(), key = name { {name}={age} }};
            {for (n, user) in users.iter().enumerate(), key = user.name { {n}{user.get().name} }};
            {for User { name, .. } in &users, key = name { {name} }}
        }
    });
    assert_eq!(app.text("#root"), "23;24;x;x=7;0a1b;ab");
    ages.update(|ages| ages.extend([("x".into(), 8), ("y".into(), 9)]));
    assert_eq!(app.text("#root"), "23;24;xy;x=8y=9;0a1b;ab");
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
