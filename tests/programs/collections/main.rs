// Each function leaks through another part of the standard library.
mod store;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

// The volatile store keeps the optimiser from removing the allocation.
fn leak<T>(value: T) {
    let mut slot = std::mem::MaybeUninit::<T>::uninit();
    unsafe { std::ptr::write_volatile(slot.as_mut_ptr(), value) };
}

#[inline(never)]
fn own_vectors() {
    leak(vec![1u8; 100_000]);
    leak((0..1000u64).map(|n| n * n).collect::<Vec<_>>());
    leak((0..1000u64).filter(|n| n % 2 == 0).collect::<Vec<_>>());
    leak([7u32; 500].to_vec().clone());
}

#[inline(never)]
fn own_strings() {
    let mut text = String::from("text");
    for n in 0..1000 {
        text.push_str(&format!("{n:8}"));
        text.push('x');
    }
    leak(text.to_uppercase());
    leak(text.as_str().to_owned());
    leak(text.repeat(2));
    leak(12345.to_string());
    leak(text);
}

#[inline(never)]
fn own_maps() {
    let mut hashed = HashMap::new();
    let mut ordered = BTreeMap::new();
    let mut queue = VecDeque::new();
    for n in 0..500u64 {
        hashed.insert(n, n);
        *hashed.entry(n + 1000).or_insert(0) += 1;
        ordered.insert(n, n);
        queue.push_back(n);
    }
    leak((hashed, ordered, queue));
}

#[inline(never)]
fn own_pointers() {
    leak((Box::new([1u8; 3000]), Rc::new([2u8; 3000]), Arc::new([3u8; 3000])));
}

fn main() {
    own_vectors();
    own_strings();
    own_maps();
    own_pointers();
    leak(store::allocate());
}
