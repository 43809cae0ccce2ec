//! Sets of (horizontal speed, position), as sorted runs of positions.

use tilehop_core::Units;

/// The positions from `start` up to but not including `end`, a stride apart, at one speed.
/// Both are multiples of the stride.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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
    if spans.len() < 2 {
        return;
    }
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

/// All that is in `a` or `b`. Both are tidy, and so is the result.
pub fn unite(mut a: &[Span], mut b: &[Span], result: &mut Vec<Span>) {
    result.clear();
    while let Some(next) = match (a.first(), b.first()) {
        (Some(first), Some(second)) if second < first => b.split_off_first(),
        (Some(_), _) => a.split_off_first(),
        (None, _) => b.split_off_first(),
    } {
        push(result, *next);
    }
}

/// Whether all of `span` is in `known`, which is tidy.
pub fn covers(known: &[Span], span: Span) -> bool {
    let at = known.partition_point(|one| (one.vx, one.end) < (span.vx, span.end));
    known.get(at).is_some_and(|one| one.vx == span.vx && one.start <= span.start)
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

/// Each span made longer by `by` at both ends, but kept from `start` up to `end`.
pub fn grown(spans: &[Span], by: Units, (start, end): (Units, Units)) -> Vec<Span> {
    let grow = |span: Span| Span {
        start: (span.start - by).max(start),
        end: (span.end + by).min(end),
        ..span
    };
    let mut all = clipped(spans, start, end).map(grow).collect();
    tidy(&mut all);
    all
}

/// The first position of any span, and the end of the last.
pub fn hull(spans: &[Span]) -> (Units, Units) {
    let none = (Units::MAX, Units::MIN);
    spans.iter().fold(none, |hull, span| (hull.0.min(span.start), hull.1.max(span.end)))
}

/// The first position on the stride that is not left of `x`.
#[inline]
pub const fn snap(x: Units, stride: Units) -> Units {
    (x + stride - 1) & -stride
}
