//! The words by which designers name things. Whole words match, in any case, singular or plural.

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
    /// Whether it is a thing in a level, not a quality of one.
    pub fn is_a_thing(self) -> bool {
        use Role::*;
        matches!(
            self,
            Checkpoint | Key | Coin | Goal | Door | Enemy | Player | Spawn | Item | Harmless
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

/// A name's words in lower case, split at anything but a letter and where camelCase turns.
pub(crate) fn split(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().filter(|&c| c != '\'' && c != '’').collect();
    let mut words = vec![String::new()];
    for (at, letter) in letters.iter().enumerate() {
        let after_lower = at > 0 && letters[at - 1].is_lowercase();
        let before_lower = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        if !letter.is_alphabetic() || (letter.is_uppercase() && (after_lower || before_lower)) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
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
    find(IDIOMS).or_else(|| match find(WORDS)? {
        Role::Spawn if words.chunks(1).all(|word| have(word, PLACE_WORDS)) => Some(Role::Spawn),
        Role::Spawn if mentions(name, Role::Item) => Some(Role::Item),
        Role::Spawn => have(&words, "spawn, spawnpoint").then_some(Role::Enemy),
        role => Some(role),
    })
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
}
