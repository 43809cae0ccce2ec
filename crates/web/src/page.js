// The browser's side of the frontend. What keys and buttons mean is decided in Rust.
// wasm-bindgen copies this one file beside the program, so it can import nothing.

/** Seconds of sound kept queued: enough to bridge a late frame. */
const SOUND_LEAD = 0.09;
/** How far a stick, or a thumb on the direction pad, must go from the middle, of 1. */
const DEAD_ZONE = 0.4;
/** Bits of the Gamepad API's standard layout. */
const [UP, DOWN, LEFT, RIGHT] = [1 << 12, 1 << 13, 1 << 14, 1 << 15];
/** @type {Record<string, number>} */
const TOUCH_BITS = { jump: 1, dash: 1 << 2, action: 1 << 3, pause: 1 << 9 };
/** The browser's own keys: leaving the game, reloading, and its tools. */
const BROWSER_KEYS = ["Tab", "F5", "F12"];

/** @returns {HTMLElement} */
function stageElement() {
  const stage = document.getElementById("tilehop");
  if (!stage) throw new Error("no stage");
  return stage;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {string} [text]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function create(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @param {string} text */
export function showFailure(text) {
  console.error(text);
  stageElement().append(Object.assign(create("p", "failure", text), { role: "alert" }));
}

/**
 * @param {number} x from -1 to 1, as is
 * @param {number} y
 * @returns {number}
 */
function directionBits(x, y) {
  const across = x < -DEAD_ZONE ? LEFT : x > DEAD_ZONE ? RIGHT : 0;
  return across | (y < -DEAD_ZONE ? UP : y > DEAD_ZONE ? DOWN : 0);
}

/** Buttons on the screen, which act as a controller. */
class TouchButtons {
  element = create("div", "touch");
  /** @type {Map<number, number>} The bits that each finger holds. */
  #fingers = new Map();
  /** Pressed since the last frame, so that a tap within one is not lost. */
  #tapped = 0;

  /** @param {string[]} names */
  constructor(names) {
    const pad = create("div", "pad");
    Object.assign(pad, { role: "group", ariaLabel: "Move" });
    pad.append(...["up", "left", "right", "down"].map((way) => create("span", way)));
    this.#follow(pad, ({ clientX, clientY }) => {
      const { x, y, width, height } = pad.getBoundingClientRect();
      return directionBits((2 * (clientX - x)) / width - 1, (2 * (clientY - y)) / height - 1);
    });
    for (const name of names) {
      const button = Object.assign(create("button", name, name), { tabIndex: -1 });
      this.#follow(button, () => TOUCH_BITS[name] ?? 0);
    }
  }

  /**
   * @param {HTMLElement} control
   * @param {(event: PointerEvent) => number} bitsOf
   */
  #follow(control, bitsOf) {
    /** @param {PointerEvent} event */
    const hold = (event) => {
      this.#fingers.set(event.pointerId, bitsOf(event));
      this.#tapped |= bitsOf(event);
    };
    control.onpointerdown = (event) => {
      // The focus stays on the game, which would pause if it lost it.
      event.preventDefault();
      control.setPointerCapture(event.pointerId);
      hold(event);
    };
    control.onpointermove = (event) => this.#fingers.has(event.pointerId) && hold(event);
    control.onpointerup = (event) => this.#fingers.delete(event.pointerId);
    control.onpointercancel = control.onpointerup;
    control.oncontextmenu = () => false;
    this.element.append(control);
  }

  /** @returns {number} */
  take() {
    const bits = [...this.#fingers.values()].reduce((all, one) => all | one, this.#tapped);
    this.#tapped = 0;
    return bits;
  }
}

/** Sound, from the first key or touch on: a browser allows none before. */
class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** When the queue runs dry, in samples on the context's clock. */
  #queuedUntil = 0;

  /** @param {number} rate */
  constructor(rate) {
    this.rate = rate;
  }

  wake() {
    if (document.hidden || !navigator.userActivation.hasBeenActive) return;
    try {
      this.#context ??= new AudioContext({ sampleRate: this.rate });
      if (this.#context.state !== "running") this.#context.resume().catch(() => {});
    } catch {
      // With no sound device the game goes on muted.
    }
  }

  /** @param {"suspend" | "close"} how */
  stop(how) {
    this.#context?.[how]().catch(() => {});
  }

  /** @returns {number} */
  wanted() {
    if (this.#context?.state !== "running") return 0;
    const now = this.#context.currentTime * this.rate;
    if (this.#queuedUntil < now) this.#queuedUntil = Math.ceil(now + (SOUND_LEAD * this.rate) / 3);
    return Math.max(0, Math.floor(now + SOUND_LEAD * this.rate - this.#queuedUntil));
  }

  /** @param {Int16Array} samples */
  queue(samples) {
    if (!this.#context) return;
    const buffer = this.#context.createBuffer(1, samples.length, this.rate);
    buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 32768));
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(this.#queuedUntil / this.rate);
    this.#queuedUntil += samples.length;
  }
}

/**
 * A game in the element `#tilehop`. The element hears `quit`, and sends `finished`. Its
 * `data-touch` names the touch buttons.
 */
export class Page {
  #stage = stageElement();
  #canvas = create("canvas", "");
  #touch = new TouchButtons((this.#stage.dataset.touch ?? "jump dash pause").split(" "));
  #speaker;
  /** @type {string[]} */
  #events = [];
  #ended = new AbortController();
  /** @type {boolean | undefined} What the game believes, if it has an option for it. */
  #fullscreen;
  #layout = "";

  /** @param {number} sampleRate */
  constructor(sampleRate) {
    this.#speaker = new Speaker(sampleRate);
    const [stage, options] = [this.#stage, { signal: this.#ended.signal }];
    Object.assign(this.#canvas, { role: "img", ariaLabel: "The game" });
    stage.append(this.#canvas, this.#touch.element);
    stage.addEventListener("keydown", (event) => this.#key("down", event), options);
    stage.addEventListener("keyup", (event) => this.#key("up", event), options);
    stage.addEventListener("pointerdown", (event) => this.#point(event), options);
    // A touch counts as leave to make sound only when it ends.
    stage.addEventListener("pointerup", () => this.#speaker.wake(), options);
    for (const kind of ["focus", "blur", "quit"]) {
      stage.addEventListener(kind, () => this.#events.push(kind), options);
    }
    document.addEventListener("visibilitychange", () => this.#followVisibility(), options);
    document.addEventListener("fullscreenchange", () => this.#followFullscreen(), options);
    stage.tabIndex = 0;
    stage.focus({ preventScroll: true });
    this.#speaker.wake();
  }

  /**
   * @param {string} kind
   * @param {KeyboardEvent} event
   */
  #key(kind, event) {
    if (event.target !== this.#stage) return;
    const isShortcut =
      event.metaKey || ((event.ctrlKey || event.altKey) && /^(Key|Digit)/.test(event.code));
    const isOurs = event.code === "F11" ? this.#fullscreen !== undefined : !isShortcut;
    if (isOurs && !BROWSER_KEYS.includes(event.code)) event.preventDefault();
    if (!event.metaKey || kind === "up") this.#events.push(`${kind} ${event.code}`);
    this.#speaker.wake();
  }

  /** @param {PointerEvent} event */
  #point(event) {
    this.#stage.focus({ preventScroll: true });
    if (event.pointerType === "touch") this.#stage.classList.add("touched");
    if (event.target !== this.#canvas || event.button !== 0) return;
    const [{ x, y, width }, frame] = [this.#canvas.getBoundingClientRect(), this.#canvas.width];
    const at = [event.clientX - x, event.clientY - y];
    this.#events.push(`click ${at.map((it) => Math.floor((it * frame) / width)).join(" ")}`);
  }

  #followVisibility() {
    if (document.hidden) {
      this.#events.push("blur");
      this.#speaker.stop("suspend");
    } else {
      this.#speaker.wake();
    }
  }

  #followFullscreen() {
    if (this.#fullscreen === !document.fullscreenElement) this.#events.push("fullscreen");
  }

  /** @param {boolean} wanted */
  setFullscreen(wanted) {
    this.#fullscreen = wanted;
    if (wanted === Boolean(document.fullscreenElement)) return;
    const change = wanted ? this.#stage.requestFullscreen() : document.exitFullscreen();
    change.catch(() => this.#followFullscreen());
  }

  /** @param {(milliseconds: number) => boolean} goOn */
  eachFrame(goOn) {
    /** @type {number | undefined} */
    let last;
    /** @param {number} now */
    const frame = (now) => {
      const elapsed = now - (last ?? now);
      last = now;
      if (goOn(elapsed)) return void requestAnimationFrame(frame);
      this.#ended.abort();
      this.#speaker.stop("close");
      this.#canvas.remove();
      this.#touch.element.remove();
      this.#stage.dispatchEvent(new Event("finished"));
    };
    requestAnimationFrame(frame);
  }

  /**
   * @param {Uint32Array<ArrayBuffer>} rgba
   * @param {number} width
   * @param {number} height
   */
  present(rgba, width, height) {
    this.#fit(width, height);
    const bytes = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.byteLength);
    const context = this.#canvas.getContext("2d", { alpha: false });
    context?.putImageData(new ImageData(bytes, width, height), 0, 0);
  }

  /**
   * Scales by a whole number of the display's own pixels. Only a page smaller than the frame
   * shrinks it, as cutting off its edges would hide the game.
   * @param {number} width
   * @param {number} height
   */
  #fit(width, height) {
    const [dense, space] = [devicePixelRatio, this.#stage.getBoundingClientRect()];
    const layout = [width, height, dense, space.x, space.y, space.width, space.height].join();
    if (layout === this.#layout) return;
    this.#layout = layout;
    const [wide, high] = [Math.round(space.width * dense), Math.round(space.height * dense)];
    const room = Math.min(wide / width, high / height);
    const scale = room < 1 ? room : Math.floor(room);
    // A phone held upright keeps its lower part for the thumbs.
    const above = (high - height * scale) / (high > wide ? 4 : 2);
    /** @type {(pixels: number, edge: number) => string} */
    const onPixel = (pixels, edge) => `${Math.round(pixels + edge * dense) / dense - edge}px`;
    Object.assign(this.#canvas, { width, height });
    Object.assign(this.#canvas.style, {
      position: "absolute",
      left: onPixel((wide - width * scale) / 2, space.x),
      top: onPixel(above, space.y),
      width: `${(width * scale) / dense}px`,
      height: `${(height * scale) / dense}px`,
      imageRendering: scale < 1 ? "auto" : "pixelated",
    });
  }

  /** @returns {string | undefined} */
  nextEvent() {
    return this.#events.shift();
  }

  /** @returns {number} A bit for each button that is down on any controller, or on the screen. */
  padButtons() {
    let bits = this.#touch.take();
    try {
      for (const pad of navigator.getGamepads()) {
        bits |= directionBits(pad?.axes[0] ?? 0, pad?.axes[1] ?? 0);
        for (const [at, button] of pad?.buttons.slice(0, 16).entries() ?? []) {
          bits |= Number(button.pressed) << at;
        }
      }
    } catch {
      // The page around an iframe may forbid controllers.
    }
    return bits;
  }

  /** @returns {number} */
  samplesWanted() {
    return this.#speaker.wanted();
  }

  /** @param {Int16Array} samples */
  queue(samples) {
    this.#speaker.queue(samples);
  }
}
