// The standard library has files and functions of these very names.
#[inline(always)]
pub fn allocate() -> Vec<u64> {
    let mut numbers = Vec::with_capacity(5000);
    numbers.push(1);
    numbers
}
