//! Arithmetic on rows of big integers. Each has `limb_count` 64-bit limbs, in little-endian order.

/// Adds `term` to `sum` elementwise. No count overflows, so a row is added as one big integer.
#[inline(always)]
pub fn add_row(sum: &mut [u64], term: &[u64]) {
    let mut carry = false;
    let mut add_limbs = |sum: &mut [u64], term: &[u64]| {
        for (sum, &term) in sum.iter_mut().zip(term) {
            (*sum, carry) = sum.carrying_add(term, carry);
        }
    };
    // Within a chunk of constant size, the carry stays in the processor's carry flag.
    let (sum_chunks, sum_remainder) = sum[..term.len()].as_chunks_mut::<8>();
    let (term_chunks, term_remainder) = term.as_chunks::<8>();
    for (sum, term) in sum_chunks.iter_mut().zip(term_chunks) {
        add_limbs(sum, term);
    }
    add_limbs(sum_remainder, term_remainder);
}

/// Evaluates `$body` with a small `$limb_count` as a constant, so that its loops are unrolled.
macro_rules! specialize_limb_count {
    ($limb_count:ident, $body:expr) => {
        specialize_limb_count!($limb_count, $body, 1 2 3 4 5)
    };
    ($limb_count:ident, $body:expr, $($constant:literal)*) => {
        match $limb_count {
            $($constant => {
                let $limb_count = $constant;
                $body
            })*
            _ => $body,
        }
    };
}

/// Adds count `i` of `term` to count `column_map[i]` of `sum`.
pub fn scatter_add(sum: &mut [u64], term: &[u64], column_map: &[u32], limb_count: usize) {
    specialize_limb_count!(limb_count, {
        for (count, &column) in term.chunks_exact(limb_count).zip(column_map) {
            add_row(&mut sum[column as usize * limb_count..], count);
        }
    })
}

/// Copies count `first + i` of each `(column, row)` in `sources` to count `column` of `outputs[i]`.
pub fn transpose_tile(
    sources: &[(u32, &[u64])],
    first: usize,
    outputs: &mut [&mut [u64]],
    limb_count: usize,
) {
    specialize_limb_count!(limb_count, {
        for &(column, row) in sources {
            let counts = row.get(first * limb_count..).unwrap_or_default().chunks_exact(limb_count);
            for (count, output) in counts.zip(&mut *outputs) {
                output[column as usize * limb_count..][..limb_count].copy_from_slice(count);
            }
        }
    })
}
