//! A grid of map characters to draw on.

use std::ops::Range;

use tilehop_core::StageBuilder;

pub struct Sketch {
    rows: Vec<Vec<char>>,
}

impl Sketch {
    pub fn new(width: i32, height: i32, fill: char) -> Self {
        Self { rows: vec![vec![fill; width as usize]; height as usize] }
    }

    /// Outside the grid is solid.
    pub fn get(&self, column: i32, row: i32) -> char {
        self.rows
            .get(row as usize)
            .and_then(|cells| cells.get(column as usize))
            .copied()
            .unwrap_or('#')
    }

    /// What is outside the grid is left out.
    pub fn set(&mut self, column: i32, row: i32, symbol: char) {
        if let Some(cell) =
            self.rows.get_mut(row as usize).and_then(|cells| cells.get_mut(column as usize))
        {
            *cell = symbol;
        }
    }

    pub fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, symbol: char) {
        for row in rows {
            columns.clone().for_each(|column| self.set(column, row, symbol));
        }
    }

    /// Keeps so many columns.
    pub fn cut_at(&mut self, width: i32) {
        self.rows.iter_mut().for_each(|cells| cells.truncate(width as usize));
    }

    pub fn builder(&self) -> StageBuilder {
        let lines = self.rows.iter().flat_map(|cells| cells.iter().chain(&['\n']));
        StageBuilder::from_text(&lines.collect::<String>())
    }
}
