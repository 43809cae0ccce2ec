//! Places and boxes, in fractions.

/// A position or a size, in the editor's pixels unless a name says cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn new(x: impl Into<f64>, y: impl Into<f64>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    pub fn times(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y)
    }

    pub fn over(self, other: Self) -> Self {
        Self::new(self.x / other.x, self.y / other.y)
    }

    /// Turned clockwise about the origin.
    pub fn rotated(self, degrees: f64) -> Self {
        // Quarter turns are exact, so that a turned rectangle stays on the grid on every system.
        let (sin, cos) = match degrees.rem_euclid(360.0) {
            0.0 => return self,
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            other => other.to_radians().sin_cos(),
        };
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }
}

impl std::ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn new(corner: Point, size: Point) -> Self {
        Self::around(&[corner, corner + size])
    }

    pub fn around(points: &[Point]) -> Self {
        let first = points.first().copied().unwrap_or_default();
        points.iter().fold(Self { min: first, max: first }, |Self { min, max }, point| Self {
            min: Point::new(min.x.min(point.x), min.y.min(point.y)),
            max: Point::new(max.x.max(point.x), max.y.max(point.y)),
        })
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn centre(self) -> Point {
        (self.min + self.max).times(Point::new(0.5, 0.5))
    }

    pub fn corners(self) -> Vec<Point> {
        vec![
            self.min,
            Point::new(self.max.x, self.min.y),
            self.max,
            Point::new(self.min.x, self.max.y),
        ]
    }
}

impl Point {
    /// Where this point of a square from 0, 0 to 1, 1 goes when the square is flipped.
    pub fn flipped(self, flip: tilehop_core::scenery::Flip) -> Self {
        let Self { x, y } = if flip.diagonal { Self::new(self.y, self.x) } else { self };
        Self::new(
            if flip.horizontal { 1.0 - x } else { x },
            if flip.vertical { 1.0 - y } else { y },
        )
    }
}
