//! Things where they stand, and whether each has the partners that it needs.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Thing;
use crate::{Cell, Rect};

/// One thing, in all the cells that it has.
pub(crate) struct Site {
    pub thing: Thing,
    /// The first in reading order.
    pub cell: Cell,
    pub cells: Vec<Cell>,
    /// The box around them.
    pub zone: Rect,
    /// The first other site of the same kind and id.
    pub twin: Option<Cell>,
}

impl Site {
    /// In reading order.
    pub fn all(placed: &BTreeMap<Cell, Thing>) -> Vec<Self> {
        let (mut sites, mut joined) = (Vec::<Self>::new(), BTreeSet::new());
        let mut firsts = BTreeMap::new();
        for (&cell, thing) in placed {
            if !joined.insert(cell) {
                continue;
            }
            let (mut cells, mut done) = (Vec::from([cell]), 0);
            while let Some(&from) = cells.get(done).filter(|_| thing.kind().joins) {
                done += 1;
                let around = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| from.offset(x, y));
                let same = around.into_iter().filter(|next| placed.get(next) == Some(thing));
                cells.extend(same.filter(|&next| joined.insert(next)));
            }
            let zone = cells.iter().fold(cell.rect(), |zone, cell| zone.union(cell.rect()));
            let first = *firsts.entry((thing.name(), thing.id())).or_insert(sites.len());
            let twin = sites.get_mut(first).map(|first| {
                first.twin.get_or_insert(cell);
                first.cell
            });
            sites.push(Self { thing: *thing, cell, cells, zone, twin });
        }
        sites
    }

    /// Its word and its id, as a level writes them for a thing of kind `name`.
    pub fn called(&self, name: &str) -> String {
        match self.thing.id() {
            "" => format!("\"{name}\""),
            id => format!("\"{name} id={id}\""),
        }
    }

    /// The fault of having no partner of kind `name` among `others`.
    pub fn lacks(&self, name: &str, others: &[&Self]) -> Option<String> {
        let (own, partner) = (self.called(self.thing.name()), self.called(name));
        let has_one = others.iter().any(|other| other.thing.name() == name);
        (!has_one).then(|| format!("{own} has no {name}: add a {partner}, or correct the id"))
    }
}

/// The first thing that cannot work as it is placed, and why.
pub(crate) fn first_fault(placed: &BTreeMap<Cell, Thing>) -> Option<(Cell, String)> {
    let sites = Site::all(placed);
    let mut by_id: BTreeMap<&str, Vec<&Site>> = BTreeMap::new();
    let mut counts = BTreeMap::new();
    for site in sites.iter().filter(|site| site.thing.keys().any(|key| key == "id")) {
        // Three of a sort tell all that more would, and keep the checks linear.
        let count = counts.entry((site.thing.name(), site.thing.id())).or_insert(0);
        *count += 1;
        by_id.entry(site.thing.id()).or_default().extend((*count <= 3).then_some(site));
    }
    sites.iter().find_map(|site| {
        let others = by_id.get(site.thing.id()).map_or(&[][..], Vec::as_slice);
        Some((site.cell, (site.thing.kind().fault)(site, others)?))
    })
}
