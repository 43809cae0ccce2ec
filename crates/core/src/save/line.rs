//! The stored text: `tilehop-state-VERSION,NUMBER,NUMBER…:CHECKSUM`.
//!
//! A string can gain a version in any of serde's formats, which a struct cannot in those that store
//! no names. It also keeps 64-bit numbers whole in TOML and in JavaScript.

use alloc::format;
use alloc::string::String;
use core::str::Split;

use super::RestoreError;
use crate::Checksum;

const PREFIX: &str = "tilehop-state-";
/// To store more, raise this, go on reading each older one, and add a fixture to the tests.
pub const VERSION: u32 = 1;

fn seal(text: &str) -> String {
    let mut sum = Checksum::new();
    sum.write_bytes(text.as_bytes());
    format!("{:016x}", sum.value())
}

pub fn out_of_range(what: &str) -> RestoreError {
    RestoreError::damaged(format!("{what} is out of range"))
}

pub struct Writer(String);

impl Writer {
    pub fn new() -> Self {
        Self(format!("{PREFIX}{VERSION}"))
    }

    pub fn put(&mut self, number: impl Into<i128>) {
        self.0 += &format!(",{}", number.into());
    }

    pub fn put_all<T: Into<i128>>(&mut self, numbers: impl IntoIterator<Item = T>) {
        numbers.into_iter().for_each(|number| self.put(number));
    }

    pub fn finish(self) -> String {
        format!("{}:{}", self.0, seal(&self.0))
    }
}

pub struct Reader<'a>(Split<'a, char>);

impl<'a> Reader<'a> {
    pub fn open(text: &'a str) -> Result<Self, RestoreError> {
        let (body, sum) = text.rsplit_once(':').unwrap_or((text, ""));
        let mut numbers = body.split(',');
        let version = numbers.next().and_then(|head| head.strip_prefix(PREFIX)?.parse().ok());
        // The version comes first, as a later one may be sealed in another way.
        match version {
            None | Some(0) => Err(RestoreError::damaged(format!("it does not begin {PREFIX}1"))),
            Some(newer) if newer > VERSION => Err(RestoreError::Newer(newer)),
            _ if sum != seal(body) => Err(RestoreError::damaged("it was changed or cut short")),
            _ => Ok(Self(numbers)),
        }
    }

    pub fn take<T: TryFrom<i128>>(&mut self, what: &str) -> Result<T, RestoreError> {
        let number = self.0.next().and_then(|text| text.parse::<i128>().ok());
        let number = number.ok_or_else(|| RestoreError::damaged(format!("{what} is missing")))?;
        T::try_from(number).map_err(|_| out_of_range(what))
    }

    /// One of `choices`, by its place among them.
    pub fn pick<T: Copy>(&mut self, what: &str, choices: &[T]) -> Result<T, RestoreError> {
        choices.get(self.take::<usize>(what)?).copied().ok_or_else(|| out_of_range(what))
    }

    pub fn flag(&mut self, what: &str) -> Result<bool, RestoreError> {
        self.pick(what, &[false, true])
    }

    pub fn close(mut self) -> Result<(), RestoreError> {
        self.0.next().map_or(Ok(()), |_| Err(RestoreError::damaged("it is too long")))
    }
}
