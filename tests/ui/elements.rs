use strata::prelude::*;

fn unknown_element() -> View {
    rsx! { <dvi /> }
}

fn unsupported_element() -> View {
    rsx! { <script /> }
}

fn svg_outside_svg() -> View {
    rsx! { <div><path d="M0 0" /></div> }
}

fn html_inside_svg() -> View {
    rsx! { <svg><div /></svg> }
}

fn unknown_attribute() -> View {
    rsx! { <input placehodler="a" /> }
}

fn attribute_of_another_element() -> View {
    rsx! { <div href="a" /> }
}

fn react_attribute() -> View {
    rsx! { <div className="p-1" /> }
}

fn html_handler() -> View {
    rsx! { <div onclick={|_| {}} /> }
}

fn repeated_attribute() -> View {
    rsx! { <div id="a" id="b" /> }
}

fn unknown_keyword() -> View {
    rsx! { <input type="chekbox" /> }
}

fn not_a_whole_number() -> View {
    rsx! { <td colspan="two" /> }
}

fn not_a_number() -> View {
    rsx! { <progress value="half" /> }
}

fn flag_as_a_string() -> View {
    rsx! { <input disabled="false" /> }
}

fn markup_in_an_attribute() -> View {
    rsx! { <div title={<b>a</b>} /> }
}

fn unknown_event() -> View {
    rsx! { <div on:mousedown={|_| {}} /> }
}

fn handler_as_a_string() -> View {
    rsx! { <div on:click="go()" /> }
}

fn unknown_binding() -> View {
    rsx! { <input bind:text={signal(0)} /> }
}

fn value_binding_on_a_div() -> View {
    rsx! { <div bind:value={signal(0)} /> }
}

fn checked_binding_on_a_div() -> View {
    rsx! { <div bind:checked={signal(true)} /> }
}

fn format_spec_on_a_flag() -> View {
    rsx! { <input disabled={true:?} /> }
}

fn main() {}
