use proc_macro2::{LineColumn, TokenStream};

use super::{Node, Source};

fn parse(markup: &str) -> syn::Result<Vec<Node>> {
    let tokens: TokenStream = markup.parse()?;
    super::parse(tokens, &Source::new(markup, LineColumn { line: 1, column: 0 }))
}

/// The text of the markup, with `_` for braces and components.
fn text(markup: &str) -> String {
    fn of(nodes: &[Node]) -> String {
        let part = |node: &Node| match node {
            Node::Text(text, _) => text.clone(),
            Node::Element(element) => format!("[{}]", of(&element.children)),
            _ => "_".into(),
        };
        nodes.iter().map(part).collect()
    }
    of(&parse(markup).unwrap())
}

#[test]
fn bare_text_keeps_its_spacing_and_punctuation() {
    for (markup, expected) in [
        ("a, b", "a, b"),
        ("{x}%", "_%"),
        ("{a} {b}", "_ _"),
        ("({n})", "(_)"),
        ("74.2% of 1_000", "74.2% of 1_000"),
        ("{speed} m/s", "_ m/s"),
        ("<p> a  b </p>", "[ a  b ]"),
        ("(see <a>this [1]</a>).", "(see [this [1]])."),
        ("a < b, c > d, <5 ms", "a < b, c > d, <5 ms"),
        ("R&D &amp; more&nbsp;&#169;&#x41;", "R&D & more\u{a0}©A"),
        ("a<br>b<!-- not this -->c", "a[]bc"),
    ] {
        assert_eq!(text(markup), expected);
    }
}

#[test]
fn line_breaks_follow_jsx() {
    assert_eq!(text("<p>\n  one\n  two\n  <b>three</b>\n  {four}\n</p>"), "[one two[three]_]");
}

#[test]
fn quoted_text_is_literal() {
    assert_eq!(text(r#""{not a slot} &amp; <b>""#), "{not a slot} &amp; <b>");
    assert_eq!(text("<p>\n\"a\"\n\"b\"\n</p>"), "[ab]");
    assert_eq!(text(r#"<p> "Total: " {n} </p>"#), "[Total: _ ]");
    assert_eq!(text(r#"It "isn't" lost"#), "It isn't lost");
}

#[test]
fn text_that_rust_would_drop_is_an_error() {
    for markup in ["<p>http://a.b\n</p>", "<p>{a} // b\n</p>", "<p>\n// a\n</p>", "a /* b */ c"] {
        assert!(parse(markup).is_err(), "{markup}");
    }
    assert_eq!(text("<a />\n// Between tags, on its own line.\n<b />"), "[][]");
}

#[test]
fn markup_past_the_depth_limit_is_an_error() {
    let deep = || parse(&"<b>".repeat(600)).err().map(|error| error.to_string());
    let on_the_compilers_stack = std::thread::Builder::new().stack_size(8 << 20).spawn(deep);
    assert!(on_the_compilers_stack.unwrap().join().unwrap().unwrap().contains("512"));
}

#[test]
fn scrambled_markup_never_panics() {
    const PIECES: &[&str] = &[
        "<",
        ">",
        "</",
        "/>",
        "div",
        "Card",
        "br",
        "=",
        "\"a\"",
        "{a}",
        "{..a}",
        "{a:.1}",
        " ",
        "\n",
        "-",
        ":",
        "::",
        "<!--",
        "-->",
        "&",
        "#",
        ";",
        "1",
        "(a)",
        "(<b>)",
        "[</b>]",
        "{if a {<b/>}}",
        "{match a { _ => <b/> }}",
        "{match a { _ => < }}",
        "{for a in b, key = c {}}",
        ",",
        "<>",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let parsed = (0..20_000).filter(|_| {
        let pieces = (0..random.usize(..10)).map(|_| PIECES[random.usize(..PIECES.len())]);
        parse(&pieces.collect::<String>()).is_ok()
    });
    assert!(parsed.count() > 1000);
}
