//! What a level places for a game's own rules. The step never looks at it.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::Stage;
use crate::{Checksum, Point, Rect, Units};

const MAX_OBJECTS: usize = 4096;
const MAX_PATH: usize = 1024;
/// Past any stage, but near enough that lengths can be added and mirrored.
const FAR: u32 = 1 << 29;

/// Something that a level places for a game's own [`Rules`](crate::Rules) to give a meaning: a
/// Tiled object, an LDtk entity, or a map's `[[object]]`.
///
/// ```
/// use tilehop_core::{Cell, Field, Object, StageBuilder};
///
/// let mut bat = Object::new("Bat", Cell::new(2, 0).rect());
/// bat.fields.insert("speed".into(), Field::Number(2.5));
/// let mut builder = StageBuilder::from_text("P...G\n#####");
/// builder.object(bat);
/// let stage = builder.build()?;
/// assert_eq!(stage.objects_of("bat").next().and_then(|bat| bat.number("speed")), Some(2.5));
/// # Ok::<(), tilehop_core::StageError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// What it is: its class in Tiled, or its entity in LDtk.
    pub kind: String,
    /// What this one is called. It may be empty.
    pub name: String,
    /// The text by which another object's field refers to it. It may be empty.
    pub id: String,
    /// The box around it. That of a point has no size. It may lie outside the stage.
    pub rect: Rect,
    /// Its vertices, or those of the line that it names as its path. A loop repeats its first.
    pub path: Vec<Point>,
    /// Its properties or fields, by name.
    pub fields: BTreeMap<String, Field>,
}

/// The value of one of an [`Object`]'s fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Field {
    /// True or false.
    Flag(bool),
    /// A number, as its author typed it.
    Number(f64),
    /// A string, an enum's value, a colour, a file, or another object's [`id`](Object::id).
    Text(String),
    /// A place on the stage.
    Point(Point),
    /// Several values.
    List(Vec<Field>),
}

impl Object {
    /// An object with no name, path or fields.
    pub fn new(kind: impl Into<String>, rect: Rect) -> Self {
        let (name, id, path, fields) = Default::default();
        Self { kind: kind.into(), name, id, rect, path, fields }
    }

    /// The field of this name or, failing that, one whose name differs only in letter case.
    pub fn field(&self, name: &str) -> Option<&Field> {
        let alike = || Some(self.fields.iter().find(|one| one.0.eq_ignore_ascii_case(name))?.1);
        self.fields.get(name).or_else(alike)
    }

    /// A field that is true or false, or a text that says so.
    pub fn flag(&self, name: &str) -> Option<bool> {
        match self.field(name)? {
            Field::Flag(flag) => Some(*flag),
            _ => self.text(name)?.trim().parse().ok(),
        }
    }

    /// A field that is a number, or a text that holds one, as an untyped property in Tiled does.
    pub fn number(&self, name: &str) -> Option<f64> {
        match self.field(name)? {
            Field::Number(number) => Some(*number),
            _ => self.text(name)?.trim().parse().ok().filter(|number: &f64| number.is_finite()),
        }
    }

    /// A field that is a text.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Field::Text(text) = self.field(name)? { Some(text) } else { None }
    }

    /// The places in a field that is a point or a list of them.
    pub fn points(&self, name: &str) -> impl Iterator<Item = Point> + use<'_> {
        let fields = match self.field(name) {
            Some(Field::List(items)) => &items[..],
            one => one.map(core::slice::from_ref).unwrap_or_default(),
        };
        fields.iter().filter_map(|one| if let Field::Point(at) = one { Some(*at) } else { None })
    }

    /// What is wrong with it, after `earlier` others.
    pub(super) fn fault(&self, earlier: usize) -> Option<&'static str> {
        let Rect { x, y, width, height } = self.rect;
        let ends = [Point::new(x, y), Point::new(width, height)];
        if earlier == MAX_OBJECTS {
            Some("a stage may have at most 4,096")
        } else if width < 0 || height < 0 {
            Some("its width and height cannot be negative")
        } else if self.path.len() > MAX_PATH {
            Some("its path may have at most 1,024 points")
        } else if !ends.iter().chain(&self.path).all(is_near) {
            Some("it is too large, or too far from the stage")
        } else {
            self.fields.values().find_map(Field::fault)
        }
    }

    pub(super) fn mirror(&mut self, width: Units) {
        self.rect.x = width - self.rect.right();
        self.path.iter_mut().for_each(|point| point.x = width - point.x);
        self.fields.values_mut().for_each(|field| field.mirror(width));
    }

    pub(super) fn write_to(&self, sum: &mut Checksum) {
        let Self { kind, name, id, rect, path, fields } = self;
        sum.write_bytes(b"o");
        [kind, name, id].into_iter().for_each(|text| write_text(text, sum));
        sum.write_all([rect.x, rect.y, rect.width, rect.height]);
        sum.write_all([path.len() as u64, fields.len() as u64]);
        sum.write_all(path.iter().flat_map(|point| [point.x, point.y]));
        for (name, field) in fields {
            write_text(name, sum);
            field.write_to(sum);
        }
    }
}

impl Field {
    fn fault(&self) -> Option<&'static str> {
        match self {
            Self::Number(number) if !number.is_finite() => Some("a field's number must be finite"),
            Self::Point(at) if !is_near(at) => Some("a field's point is too far from the stage"),
            Self::List(items) => items.iter().find_map(Self::fault),
            _ => None,
        }
    }

    fn mirror(&mut self, width: Units) {
        match self {
            Self::Point(at) => at.x = width - at.x,
            Self::List(items) => items.iter_mut().for_each(|item| item.mirror(width)),
            _ => {}
        }
    }

    fn write_to(&self, sum: &mut Checksum) {
        match self {
            Self::Flag(flag) => sum.write_all([0, u64::from(*flag)]),
            // Adding zero makes the two zeros, which are equal, one.
            Self::Number(number) => sum.write_all([1, (number + 0.0).to_bits()]),
            Self::Text(text) => {
                sum.write(2);
                write_text(text, sum);
            }
            Self::Point(at) => sum.write_all([3, at.x, at.y]),
            Self::List(items) => {
                sum.write_all([4, items.len() as u64]);
                items.iter().for_each(|item| item.write_to(sum));
            }
        }
    }
}

const fn is_near(point: &Point) -> bool {
    point.x.unsigned_abs() <= FAR && point.y.unsigned_abs() <= FAR
}

fn write_text(text: &str, sum: &mut Checksum) {
    sum.write(text.len() as u64);
    sum.write_bytes(text.as_bytes());
}

impl Stage {
    /// What the level places for a game's own rules, in the order added. A stage with any is
    /// [left to rules](Self::left_to_rules).
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The objects of one kind, in any letter case.
    pub fn objects_of(&self, kind: &str) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(move |object| object.kind.eq_ignore_ascii_case(kind))
    }
}
