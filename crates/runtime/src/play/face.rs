//! The settings by which a [`Play`] becomes a game of one's own.

use tilehop_core::{Simulation, World};

use super::bindings::Meaning;
use super::{Bindings, Play};
use crate::{Animation, Art, Canvas, Clip, Pose, Rooms, Sound, View};

/// What a HUD of your own is drawn from. See [`Play::with_hud`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Hud<'a, State> {
    /// The state after the last tick.
    pub state: &'a State,
    /// The stage and the tuning.
    pub world: &'a World,
    /// The scene's art, which has the font.
    pub art: &'a Art,
    /// Where the stage lies on this frame.
    pub view: View,
    /// The ticks played, for [`format_time`](crate::format_time). They stop at a win.
    pub ticks: u64,
    /// Whether the game is paused.
    pub paused: bool,
}

/// These may be called in any order.
impl<S: Simulation> Play<S> {
    /// Sets what the keys and the controller do. Signs and banners name the keys that you chose.
    #[must_use]
    pub fn with_bindings(self, bindings: Bindings) -> Self {
        Self { bindings, renames_buttons: true, ..self }.settled()
    }

    /// Draws your own HUD in place of the counters, over the scene and your actors.
    ///
    /// ```
    /// # use tilehop_core::{Stage, Tuning, World};
    /// use tilehop_runtime::{Color, Play, TextStyle};
    ///
    /// # let world = World::new(Stage::from_text("P.o.G\n#####")?, Tuning::default())?;
    /// let play = Play::new(world).with_hud(|canvas, hud| {
    ///     let score = format!("{:05}", 100 * hud.state.coins());
    ///     canvas.text(hud.art.font(), &score, 4, 4, TextStyle::new(Color::WHITE));
    /// });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_hud(self, draw: impl FnMut(&mut Canvas<'_>, &Hud<'_, S::State>) + 'static) -> Self {
        Self { hud: Some(Box::new(draw)), ..self }
    }

    /// Draws no HUD.
    #[must_use]
    pub fn without_hud(self) -> Self {
        self.with_hud(|_, _| {})
    }

    /// Draws nothing over a paused or a won game, so that your HUD can.
    #[must_use]
    pub fn without_banners(self) -> Self {
        Self { has_banners: false, ..self }
    }

    /// Lets you choose the player's animation after each tick, from the state and the built-in
    /// pose. `None` draws that pose from the art's sheet.
    ///
    /// An animation starts when you first choose it, and runs for as long as you go on choosing
    /// it. Its frames are drawn at their own size, standing on the player's box.
    ///
    /// ```
    /// # use tilehop_core::{Stage, Tuning, World};
    /// use tilehop_runtime::{Animation, Image, Play, Pose};
    ///
    /// # let world = World::new(Stage::from_text("P.o.G\n#####")?, Tuning::default())?;
    /// # let strip = Image::from_fn(96, 16, |_, _| 0);
    /// # let (idle, dash) = (Animation::still(strip.clone()), Animation::hidden());
    /// let run = Animation::from_strip(&strip, 6, 12.0)?;
    /// let play = Play::new(world).with_player(move |state, pose| match pose {
    ///     _ if state.player().is_dashing() => Some(dash.clone()),
    ///     Pose::Run => Some(run.clone()),
    ///     _ => Some(idle.clone()),
    /// });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_player(
        self,
        choose: impl FnMut(&S::State, Pose) -> Option<Animation> + 'static,
    ) -> Self {
        Self { animator: Some(Box::new(choose)), ..self }.settled()
    }

    /// Does not draw the player, so that you can in [`on_draw`](Self::on_draw).
    #[must_use]
    pub fn without_player(self) -> Self {
        let hidden = Animation::hidden();
        self.with_player(move |_, _| Some(hidden.clone()))
    }

    /// Plays `clip` in place of a built-in effect. [`Sound::of`] says which events have which.
    #[must_use]
    pub fn with_sound(mut self, sound: Sound, clip: Clip) -> Self {
        self.mixer.set_sound(sound, clip);
        self
    }

    /// Plays `clip` for each [`Event::Custom`](tilehop_core::Event::Custom) with this number.
    #[must_use]
    pub fn with_custom_sound(mut self, event: u32, clip: Clip) -> Self {
        self.mixer.set_custom_sound(event, clip);
        self
    }

    /// Loops `clip` in place of the theme's tune. [`Clip::silence`] gives no music.
    #[must_use]
    pub fn with_music(mut self, clip: Clip) -> Self {
        self.mixer.set_music(Some(clip));
        self
    }

    /// Keeps the camera to the room that the player is in.
    #[must_use]
    pub fn with_rooms(self, rooms: Rooms) -> Self {
        Self { rooms: Some(rooms), ..self }.settled()
    }

    /// Goes on from a state of this simulation, such as a saved one. The clock starts at zero, and
    /// a restart goes back to the level's start.
    #[must_use]
    pub fn with_state(self, state: S::State) -> Self {
        Self { before: state.clone(), state, ..self }.settled()
    }

    /// Tells the scene of the settings, which outlast a change of scene.
    pub(super) fn settled(mut self) -> Self {
        if self.renames_buttons {
            let name = |button| self.bindings.key_name(Meaning::Hold(button));
            self.scene.name_buttons(|button| name(button).unwrap_or("(no key)"));
        }
        if self.rooms.is_some() {
            self.scene.set_rooms(self.rooms.clone());
        }
        self.cut();
        self
    }
}
