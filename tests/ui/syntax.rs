use strata::prelude::*;

fn mismatched_tag() -> View {
    rsx! { <div>a</span> }
}

fn unclosed_tag() -> View {
    rsx! { <div><p>a</div> }
}

fn unopened_tag() -> View {
    rsx! { <p>a</p></div> }
}

fn closed_void() -> View {
    rsx! { <p><br></br></p> }
}

fn unfinished_tag() -> View {
    rsx! { <div class="p-1" <p>a</p> }
}

fn unfinished_closing_tag() -> View {
    rsx! { <p>a</p b> }
}

fn not_an_attribute() -> View {
    rsx! { <div 5 /> }
}

fn value_without_braces() -> View {
    rsx! { <input value=name /> }
}

fn missing_value() -> View {
    rsx! { <input value= }
}

fn empty_value() -> View {
    rsx! { <input value={} /> }
}

fn braces_without_a_name() -> View {
    rsx! { <div {rest} /> }
}

fn unclosed_comment() -> View {
    rsx! { <!-- a }
}

fn eaten_text() -> View {
    rsx! {
        <p>see https://example.com
        </p>
    }
}

fn eaten_comment() -> View {
    rsx! {
        <!-- see https://example.com -->
        <p />
    }
}

fn doc_comment() -> View {
    rsx! {
        /// Not text
        <p />
    }
}

fn unknown_reference() -> View {
    rsx! { a&nbps;b }
}

fn markup_in_a_rust_body() -> View {
    rsx! { {if true { Hello <b>you</b> }} }
}

fn missing_body() -> View {
    rsx! { {if true} }
}

fn misspelt_key() -> View {
    rsx! { {for n in 0..3, id = n { <p /> }} }
}

fn main() {}
