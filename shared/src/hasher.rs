//! The hash function of the searches. std's SipHash is several times slower.

use std::hash::Hasher;

/// A non-cryptographic hasher with one multiplication per eight bytes.
#[derive(Default)]
pub(crate) struct FoldedMultiplyHasher(u64);

/// Multiplies `value` by 2⁶⁴ over the golden ratio, and XORs the halves of the product.
#[inline]
fn multiply_and_fold(value: u64) -> u64 {
    let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

impl Hasher for FoldedMultiplyHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut padded = [0; 8];
            padded[..chunk.len()].copy_from_slice(chunk);
            self.0 = multiply_and_fold(self.0 ^ u64::from_le_bytes(padded));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        // Without this second round, some arithmetic sequences collide.
        multiply_and_fold(self.0)
    }
}
