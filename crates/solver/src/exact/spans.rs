//! Sets of (horizontal speed, position), as sorted runs of positions.

use tilehop_core::Units;

/// The positions from `start` up to but not including `end`, a stride apart, at one speed.
/// Both are multiples of the stride.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub vx: Units,
    pub start: Units,
    pub end: Units,
}

/// Adds a span that starts no earlier than the last one, or else leaves the list to be tidied.
#[inline]
pub fn push(spans: &mut Vec<Span>, span: Span) {
    match spans.last_mut() {
        Some(last) if last.vx == span.vx && (last.start..=last.end).contains(&span.start) => {
            last.end = last.end.max(span.end);
        }
        _ => spans.push(span),
    }
}

/// Sorts, and joins what touches.
pub fn tidy(spans: &mut Vec<Span>) {
    // Lists here are a few sorted runs end to end, which the stable sort merges quickly.
    spans.sort_by_key(|span| (i64::from(span.vx) << 32) + i64::from(span.start));
    spans.dedup_by(|next, last| {
        let joins = last.vx == next.vx && next.start <= last.end;
        if joins {
            last.end = last.end.max(next.end);
        }
        joins
    });
}

/// What is in `spans` and not in `known`. Both are tidy, and so is the result.
pub fn subtract(spans: &[Span], known: &[Span], result: &mut Vec<Span>) {
    let mut at = 0;
    for &span in spans {
        let mut rest = span;
        while at < known.len() && (known[at].vx, known[at].end) <= (rest.vx, rest.start) {
            at += 1;
        }
        for hole in
            known[at..].iter().take_while(|hole| hole.vx == span.vx && hole.start < span.end)
        {
            if hole.start > rest.start {
                result.push(Span { end: hole.start, ..rest });
            }
            rest.start = hole.end;
        }
        if rest.start < rest.end {
            result.push(rest);
        }
    }
}

pub fn by_speed(spans: &[Span]) -> impl Iterator<Item = &[Span]> {
    spans.chunk_by(|a, b| a.vx == b.vx)
}

/// The parts of `spans` from `start` up to `end`.
pub fn clipped(spans: &[Span], start: Units, end: Units) -> impl Iterator<Item = Span> {
    let clip =
        move |span: &Span| Span { start: span.start.max(start), end: span.end.min(end), ..*span };
    spans.iter().map(clip).filter(|span| span.start < span.end)
}
