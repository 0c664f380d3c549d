// Keeps 1 MiB from a generic function, which is inlined into a method, which a closure calls.
struct Shelf<const N: usize>;

extern "C" {
    fn malloc(size: usize) -> *mut u8;
}

#[inline(always)]
fn größe<T>(count: usize) -> *mut T {
    unsafe { malloc(count * std::mem::size_of::<T>()) as *mut T }
}

impl<const N: usize> Shelf<N> {
    fn fill(&self) -> *mut u32 {
        größe::<u32>(N)
    }
}

fn main() {
    let stock = || Shelf::<262144>.fill();
    assert!(!stock().is_null());
}
