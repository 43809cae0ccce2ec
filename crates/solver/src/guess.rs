//! Every answer that a hook can be given, with one call for all those that it does not tell apart.

/// One bit for each thing that a hook may ask. Those not yet fixed are 0.
#[derive(Clone, Copy, Default)]
pub struct Guess {
    pub bits: u64,
    fixed: u64,
}

impl Guess {
    /// A call made with this guess looked only at the bits of `read`. So it spoke for every guess
    /// that agrees on those, and these stand for all the rest, each once.
    pub fn others(self, read: u64) -> impl Iterator<Item = Self> {
        let mut fixed = self.fixed;
        std::iter::from_fn(move || {
            let open = read & !fixed;
            let bit = open & open.wrapping_neg();
            fixed |= bit;
            (bit != 0).then_some(Self { bits: self.bits | bit, fixed })
        })
    }
}

/// Some bits of a [`Guess`].
#[derive(Clone, Copy)]
pub struct Field {
    first: u32,
    bits: u32,
}

impl Field {
    pub const fn first(bits: u32) -> Self {
        Self { first: 0, bits }
    }

    pub const fn then(self, bits: u32) -> Self {
        Self { first: self.first + self.bits, bits }
    }

    pub const fn of(self, guess: Guess) -> u32 {
        (guess.bits >> self.first & ((1 << self.bits) - 1)) as u32
    }

    /// These of its bits, in their place in a guess.
    pub const fn with(self, bits: u32) -> u64 {
        (bits as u64) << self.first
    }

    /// The bits that tell apart the numbers up to `most`, if it has enough.
    pub const fn up_to(self, most: u32) -> Option<u64> {
        self.lowest(u32::BITS - most.leading_zeros())
    }

    pub const fn lowest(self, count: u32) -> Option<u64> {
        if count > self.bits { None } else { Some(((1 << count) - 1) << self.first) }
    }
}

#[test]
fn each_way_through_a_hook_is_tried_once() {
    // It asks the second bit only if the first is set, and the third only if not.
    let read = |bits: u64| if bits & 1 == 1 { 0b011 } else { 0b101 };
    let (mut pending, mut tried) = (vec![Guess::default()], Vec::new());
    while let Some(guess) = pending.pop() {
        tried.push(guess.bits);
        pending.extend(guess.others(read(guess.bits)));
    }
    tried.sort_unstable();
    assert_eq!(tried, [0b000, 0b001, 0b011, 0b100]);
}
