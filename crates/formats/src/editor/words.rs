//! The words by which designers name things. Whole words match, in any case, singular or plural.

use heck::ToSnakeCase;

/// What a name suggests. Where a name has words of several roles, the first here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Only to be looked at, or meant for the camera or the enemies.
    Decoration,
    Checkpoint,
    Hazard,
    Mover,
    OneWay,
    Ladder,
    Slope,
    Spring,
    Water,
    CoinBlock,
    DoubleJump,
    SpeedItem,
    /// Nothing that is modelled, and likely to open a way.
    Helper,
    Key,
    Coin,
    Goal,
    /// The goal, if nothing else is.
    End,
    Door,
    Enemy,
    /// Solid, or one-way where something else is solid.
    Platform,
    Collision,
    Ice,
    Block,
    Ground,
    Player,
    Spawn,
    /// Some pickup or other.
    Item,
    /// Known, and with no effect on where the player can go.
    Harmless,
}

impl Role {
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Collision | Self::Ground | Self::Block)
    }

    /// Whether it is a thing in a level, not a quality of one.
    pub fn is_a_thing(self) -> bool {
        use Role::*;
        matches!(
            self,
            Checkpoint | Key | Coin | Goal | End | Door | Enemy | Player | Spawn | Item | Harmless
        )
    }

    /// Whether a second label with the role `other` says more exactly what the thing is.
    pub fn yields_to(self, other: Self) -> bool {
        use Role::*;
        match self {
            Spawn => matches!(other, Checkpoint | Key | Coin | Enemy | Player),
            Item => other <= Coin && (other >= DoubleJump || other == Decoration),
            Platform | Collision | Ice | Block | Ground | Harmless => other < self,
            _ => false,
        }
    }
}

/// Phrases whose words, taken alone, would mislead. They are tried first.
const IDIOMS: &[(Role, &str)] = &[
    (Role::Collision, "solid platform, platform collision, collision platform"),
    (Role::Spawn, "start flag, start door"),
    (
        Role::Decoration,
        "enemy wall, enemy collision, enemy bound, enemy boundary, enemy blocker, enemy path, back ground",
    ),
];

const WORDS: &[(Role, &str)] = &[
    (
        Role::Decoration,
        "background, bg, backdrop, deco, decor, decoration, decorative, detail, parallax, shadow, shading, camera, no, non, not, back wall",
    ),
    (Role::Checkpoint, "checkpoint, check point, respawn, savepoint, save point"),
    (
        Role::Hazard,
        "spike, hazard, kill, killer, killzone, lava, acid, death, deadly, lethal, damage, danger, dangerous, hurt, saw, trap, bomb, dont touch",
    ),
    (Role::Mover, "moving platform, movingplatform, mover, elevator, lift"),
    (
        Role::OneWay,
        "oneway, one way, semisolid, semi solid, jumpthrough, jumpthru, jump through, jump thru, passthrough, pass through, drop through",
    ),
    (Role::Ladder, "ladder, climb, climbable"),
    (Role::Slope, "slope, ramp"),
    (Role::Spring, "spring, springboard, trampoline, bouncer, jump pad, jumppad, bounce pad"),
    (Role::Water, "water, swim, swimmable"),
    (Role::CoinBlock, "coin block, question block"),
    (Role::DoubleJump, "double jump, doublejump, air jump"),
    (Role::SpeedItem, "speed item, speed boost, speed up"),
    (
        Role::Helper,
        "teleport, teleporter, portal, warp, rope, vine, swing, zipline, button, switch, lever, moving, conveyor, wind, fan, cannon, powerup, power up, upgrade, ability, breakable, destructible, crumbling, falling, pushable, secret, fake",
    ),
    (Role::Key, "key"),
    (Role::Coin, "coin, gem, diamond, treasure, gold, collectible, collectable"),
    (
        Role::Goal,
        "goal, exit, finish, flag, flagpole, win, level end, end level, end point, endpoint",
    ),
    (Role::Door, "door"),
    (
        Role::Enemy,
        "enemy, monster, mob, baddie, foe, boss, spawner, walker, slime, goomba, zombie, skeleton, robot, bat, fly, spider, snake",
    ),
    (Role::Platform, "platform"),
    (Role::Collision, "collision, collide, collider, collidable, colliding, solid"),
    (Role::Ice, "ice, icy, slippery"),
    (Role::Block, "block, blocked, blocking"),
    (Role::Ground, "ground, terrain, wall, floor"),
    (Role::Player, "player, hero, playerstart, playerspawn"),
    (Role::Spawn, "start, spawn, spawnpoint, startpoint"),
    (Role::Item, "item, pickup, pick up, star, fruit, cherry"),
    (
        Role::Harmless,
        "air, empty, none, void, passable, sky, light, lamp, torch, candle, sound, music, audio, particle, sign, text, label, message, info, note, comment, dialog, dialogue, plant, flower, bush, data, metadata",
    ),
];

/// Words that may stand beside a bare "start" or "spawn". Any other names who it is that spawns.
const PLACE_WORDS: &str = "start, spawn, spawnpoint, startpoint, point, position, pos, location, spot, marker, area, zone, level, game, entity, object, tile, default, initial, here, p";

/// Words that add nothing to a name.
const FILLERS: &str = "is, a, the, main, layer, map, grid, int, type, box, shape, trigger, platform, ground, wall, floor, block, collision, solid";

/// Words that games mean many things by.
const LOOSE_WORDS: &str = "flag, flagpole, win, item, pickup, pick, star, fruit, cherry, trap, bomb, killer, boss, spawner, bat, fly, spider, robot, zombie, skeleton, snake, data, metadata, shadow, sky, mover, climb";

/// Words that make anything decoration, whatever stands beside them.
const BACKDROP_WORDS: &str =
    "background, bg, backdrop, deco, decor, decoration, decorative, parallax, camera";

/// A name's words in lower case, split at anything but a letter and where camelCase turns.
pub(crate) fn split(name: &str) -> Vec<String> {
    let snake = name.replace(['\'', '’'], "").to_snake_case();
    snake.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).map(Into::into).collect()
}

fn is_form_of(word: &str, singular: &str) -> bool {
    let ies =
        || word.strip_suffix("ies").is_some_and(|stem| singular.strip_suffix('y') == Some(stem));
    let es = |rest: &str| rest == "es" && singular.ends_with(['s', 'h', 'x', 'o']);
    word.strip_prefix(singular).is_some_and(|rest| rest.is_empty() || rest == "s" || es(rest))
        || ies()
}

/// Whether `words` hold any of some phrases, which are parted by commas.
pub(crate) fn have(words: &[String], phrases: &str) -> bool {
    let begins = |rest: &[String], phrase: &str| {
        let mut rest = rest.iter();
        phrase.split(' ').all(|wanted| rest.next().is_some_and(|word| is_form_of(word, wanted)))
    };
    phrases.split(", ").any(|phrase| (0..words.len()).any(|at| begins(&words[at..], phrase)))
}

pub(crate) fn is_foreground(name: &str) -> bool {
    have(&split(name), "foreground, fg, front, overlay")
}

pub(crate) fn mentions(name: &str, role: Role) -> bool {
    let words = split(name);
    WORDS.iter().any(|entry| entry.0 == role && have(&words, entry.1))
}

pub(crate) fn role(name: &str) -> Option<Role> {
    let words = split(name);
    if words.is_empty() {
        return None;
    }
    let find = |table: &[(Role, &str)]| {
        table.iter().find(|entry| have(&words, entry.1)).map(|entry| entry.0)
    };
    let is_place = |word: &[String]| have(word, PLACE_WORDS) || have(word, "end");
    let end = || (have(&words, "end") && words.chunks(1).all(is_place)).then_some(Role::End);
    find(IDIOMS).or_else(|| match find(WORDS).or_else(end)? {
        Role::Spawn if words.chunks(1).all(|word| have(word, PLACE_WORDS)) => Some(Role::Spawn),
        Role::Spawn if mentions(name, Role::Item) => Some(Role::Item),
        Role::Spawn => have(&words, "spawn, spawnpoint").then_some(Role::Enemy),
        role => Some(role),
    })
}

/// Whether a name says `role` and no more, so that taking it for that is no guess.
pub(crate) fn is_plain(name: &str, role: Role) -> bool {
    let (words, own) = (split(name), WORDS.iter().chain(IDIOMS).filter(|entry| entry.0 == role));
    let beside = match role {
        Role::Goal | Role::End => "end, door",
        Role::Coin => "item, pickup",
        Role::Slope => "up, down, left, right, low, lower, high, upper, rising, falling",
        _ => "",
    };
    let lists = own.map(|entry| entry.1).chain([PLACE_WORDS, FILLERS, beside]);
    let known: Vec<_> =
        lists.flat_map(|list| list.split([',', ' '])).filter(|it| !it.is_empty()).collect();
    let is_known = |word: &String| known.iter().any(|known| is_form_of(word, known));
    let is_loose = |word: &[String]| have(word, LOOSE_WORDS);
    let is_firm = |word: &[String]| !is_loose(word) && self::role(&word[0]) == Some(role);
    (role == Role::Decoration && have(&words, BACKDROP_WORDS))
        || (words.iter().all(is_known)
            && (!words.chunks(1).any(is_loose) || words.chunks(1).any(is_firm)))
}

/// Apart from "is": the property `isKey` says what a thing is, and `requiresKey` does not.
pub(crate) fn is_one_word(name: &str) -> bool {
    split(name).iter().filter(|word| *word != "is").count() <= 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_from_real_games() {
        use Role::*;
        let cases = [
            ("isSpike", Some(Hazard)),
            ("Don't Touch", Some(Hazard)),
            ("Player Death Zones", Some(Hazard)),
            ("ONE_WAY", Some(OneWay)),
            ("oneWayCollisions", Some(OneWay)),
            ("Enemies", Some(Enemy)),
            ("Bat Spawn", Some(Enemy)),
            ("GoblinSpawn", Some(Enemy)),
            ("Spawn Point 2", Some(Spawn)),
            ("mainPlayer", Some(Player)),
            ("Ground Decoration", Some(Decoration)),
            ("BGWalls", Some(Decoration)),
            ("no-collision", Some(Decoration)),
            ("Solid Platforms", Some(Collision)),
            ("checkpoint_flag", Some(Checkpoint)),
            ("Window", None),
            ("Foreground", None),
            ("Monkey", None),
            ("wines", None),
            ("Cutscene start", None),
            ("", None),
        ];
        for (name, expected) in cases {
            assert_eq!(role(name), expected, "{name}");
        }
    }

    #[test]
    fn a_name_is_plain_if_it_says_one_thing() {
        let is_plain = |name: &&str| is_plain(name, role(name).unwrap());
        let plain =
            ["Goal", "ExitDoor", "isSpike", "OneWayPlatforms", "Far BG", "goal_flag", "End"];
        let loose =
            ["Flag", "WaterSprayer", "Shadow Ninja", "Bat", "Goblin Spawn", "Item", "KeyPad"];
        assert_eq!(plain.into_iter().filter(is_plain).collect::<Vec<_>>(), plain);
        assert_eq!(loose.into_iter().find(is_plain), None);
    }
}
