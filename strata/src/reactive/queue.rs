//! A priority queue that is quick for items that arrive in order, as a loop of writes makes them.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

pub(super) struct Queue<T> {
    in_order: VecDeque<T>,
    others: BinaryHeap<Reverse<T>>,
}

impl<T: Ord> Queue<T> {
    pub const fn new() -> Self {
        Self { in_order: VecDeque::new(), others: BinaryHeap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.in_order.is_empty() && self.others.is_empty()
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if self.in_order.back().is_none_or(|last| *last <= item) {
            self.in_order.push_back(item);
        } else {
            self.others.push(Reverse(item));
        }
    }

    /// Takes the least item, if it is wanted.
    #[inline]
    pub fn pop_if(&mut self, is_wanted: impl FnOnce(&T) -> bool) -> Option<T> {
        match (self.in_order.front(), self.others.peek()) {
            (first, Some(Reverse(other))) if first.is_none_or(|first| other < first) => {
                is_wanted(other).then(|| self.others.pop())?.map(|Reverse(item)| item)
            }
            (first, _) => is_wanted(first?).then(|| self.in_order.pop_front())?,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_what_a_heap_gives() {
        let mut random = fastrand::Rng::with_seed(9);
        let (mut queue, mut heap) = (Queue::new(), BinaryHeap::new());
        for _ in 0..5000 {
            let number = random.u8(..);
            if random.bool() {
                queue.push(number);
                heap.push(Reverse(number));
            } else {
                let least = heap.peek().map(|least| least.0).filter(|&least| least <= number);
                assert_eq!(queue.pop_if(|&least| least <= number), least);
                least.and_then(|_| heap.pop());
            }
            assert_eq!(queue.is_empty(), heap.is_empty());
        }
    }
}
