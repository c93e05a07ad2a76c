//! After any edits, restyling along the way gives what one restyle at the end gives.

use fastrand::Rng;
use strata_style::vw;

use super::*;

const CLASSES: &str = "group peer group/a flex hidden contents absolute underline text-lg text-[1.1em]
    text-red-500 bg-inherit bg-sky-500 list-decimal ms-2 w-[10vw] [--v:3px] p-(--v) space-y-1 divide-x
    hover:z-1 md:z-2 first:z-3 last:z-4 odd:z-5 nth-last-2:z-6 last-of-type:z-7 empty:z-8 rtl:z-9
    group-hover:order-1 group-first/a:order-2 peer-hover:order-3 has-hover:order-4 has-[>p]:order-5
    in-data-x:order-6 data-x:order-7 group-has-[.peer]:order-8 *:grow hover:*:grow-2 **:data-x:grow-3
    [&:hover_p]:grow-4 [&+li]:grow-5 [&>p~li]:grow-6 [&:has(~p:hover)]:grow-7 marker:text-white
    before:content-[attr(data-x)] hover:after:content-['a'] last:before:bg-inherit";

fn edit(page: &mut Page, nodes: &mut Vec<NodeId>, random: &mut Rng) {
    nodes.retain(|&node| page.document.tree.contains(node));
    let [node, other] = [(); 2].map(|()| *random.choice(nodes.iter()).unwrap());
    let all: Vec<_> = CLASSES.split_whitespace().collect();
    let classes =
        (0..random.usize(..5)).map(|_| *random.choice(&all).unwrap()).collect::<Vec<_>>().join(" ");
    match random.u8(..14) {
        0..4 => nodes.push(page.add(
            node,
            random.choice([Tag::Div, Tag::P, Tag::Li]).unwrap(),
            &classes,
        )),
        4 if node != page.root => page.document.remove(node),
        5 | 6 if !page.document.ancestry(other).any(|above| above == node) => {
            match page.document.tree.parent(other) {
                Some(parent) if random.bool() => page.document.insert(parent, node, Some(other)),
                _ => page.document.insert(other, node, None),
            }
        }
        7 | 8 => page.set_classes(node, random.u16(..2), &classes),
        9 | 10 => page.hover(node, random.bool()),
        11 => {
            let (name, value) = random
                .choice([("data-x", "1"), ("dir", "rtl"), ("hidden", ""), ("value", "7")])
                .unwrap();
            page.document.set_attribute(node, name, random.bool().then_some(value));
        }
        12 => {
            let size = f32::from(random.u8(1..4));
            let all = [
                Declaration::height(vw(size)),
                Declaration::font_size(px(size)),
                Declaration::variable("--v", px(size)),
            ];
            page.document.set_declaration(node, random.choice(all).unwrap());
        }
        _ => page.resize(if random.bool() { 500.0 } else { 900.0 }),
    }
}

fn outcome(seed: u64, edits: usize, run_every: usize) -> Vec<(Option<String>, ComputedStyle)> {
    let (mut page, mut random) = (Page::new(), Rng::with_seed(seed));
    let mut nodes = vec![page.root];
    for step in 1..=edits {
        edit(&mut page, &mut nodes, &mut random);
        if step % run_every == 0 {
            page.run();
        }
    }
    page.run();
    let tree = &page.document.tree;
    let describe =
        |node| (tree.text(node).map(str::to_owned), ComputedStyle::clone(tree.style(node)));
    page.document.subtree(page.root).map(describe).collect()
}

#[test]
fn incremental_styles_equal_fresh_ones() {
    for seed in 0..300 {
        let edits = 20 + seed as usize % 80;
        assert!(
            outcome(seed, edits, 1 + seed as usize % 4) == outcome(seed, edits, usize::MAX),
            "seed {seed}"
        );
    }
}
