// Turns the pointer and the keys into edits. What an edit means is the server's business.

import { MARGINS } from "./board.js";
import { byId } from "./dom.js";

const SAMPLE = 0.1; // cells, between the points of a drag that are looked at
const CELLS = ["cells", ...MARGINS];
/** @type {Record<string, Point>} */
const WAYS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** @type {Record<string, number>} */
const TOOL_KEYS = { PageUp: -1, PageDown: 1, "[": -1, "]": 1 };

export class Input {
  #view;
  #on;
  /** @type {Tool | null} */
  #tool = null;
  /** Those that the pointer can choose, and those that the arrow keys pass through. */
  #targets = /** @type {Place[]} */ ([]);
  #walk = /** @type {Place[]} */ ([]);
  #outside = new Set();
  #listed = new Set();
  /** @type {Place | null} */
  cursor = null;
  /** The drag that is under way, and any earlier ones of the same clue. */
  #stroke = /** @type {Place[]} */ ([]);
  #strokes = /** @type {Place[][]} */ ([]);
  /** @type {{point: Point, isErasing: boolean} | null} */
  #drag = null;
  #isShifted = false;
  #clicked = "";
  #typed = "";

  /**
   * @param {import("./board.js").BoardView} view
   * @param {object} on
   * @param {(edit: Requests["edit"][0][0]) => void} on.edit
   * @param {(by: number) => void} on.turn to another tool
   * @param {() => void} on.move
   */
  constructor(view, on) {
    this.#view = view;
    this.#on = on;
    const board = byId("board");
    board.addEventListener("pointerdown", (event) => this.#press(event));
    board.addEventListener("pointermove", (event) => this.#pull(event));
    board.addEventListener("pointerup", () => this.#drag && this.#finish());
    board.addEventListener("pointercancel", () => this.#giveUp());
    board.addEventListener("pointerleave", () => view.setHover(null));
    // Or a quick drag is taken for a fling, and the next tap only stops that.
    board.addEventListener("touchmove", (event) => event.touches[1] ?? event.preventDefault());
    board.oncontextmenu = (event) => event.preventDefault();
    board.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
    board.addEventListener(
      "keyup",
      ({ key }) => key === "Shift" && this.#isShifted && this.#finish(),
    );
    board.onfocus = () => this.#moveTo(this.cursor ?? this.#targets[0]);
  }

  /**
   * Any clue that is typed can be reached, whichever tool is chosen.
   * @param {Kit} kit
   * @param {Tool} tool
   */
  use({ places, tools }, tool) {
    const within = (/** @type {string[]} */ sets) =>
      [...new Set(sets)].flatMap((name) => places[name] ?? []);
    const typed = tools.flatMap((other) => (other.gesture === "pick" ? other.sets : []));
    const isOnCells = tool.sets.some((name) => CELLS.includes(name));
    const sets = [...tool.sets, ...typed.filter((name) => isOnCells && CELLS.includes(name))];
    this.#targets = within(sets);
    this.#walk = sets.includes("sides")
      ? within(["cells", "sides", "corners", ...sets.filter((name) => MARGINS.includes(name))])
      : this.#targets;
    this.#outside = new Set(within(MARGINS));
    this.#listed = new Set(
      within(tools.flatMap((x) => (x.takesLists && x.gesture === "pick" ? x.sets : []))),
    );
    this.#tool = tool;
    this.interrupt();
    this.#giveUp();
    if (this.cursor) this.#moveTo(nearest(this.#walk, this.cursor.at));
  }

  /** The next digit starts a new number. */
  interrupt() {
    this.#clicked = this.#typed = "";
  }

  /** A key of the keyboard or the keypad. */
  type(/** @type {string} */ key) {
    const place = this.cursor ?? this.#targets[0];
    const typed = key === "Backspace" ? this.#typed.slice(0, -1).trimEnd() : this.#typed + key;
    this.#moveTo(place);
    const isErasing = key === "Backspace" ? !/\d$/.test(typed) : key === "Delete";
    this.#typed = isErasing ? "" : typed;
    this.#edit(isErasing ? { do: "erase", at: [place.id] } : { do: "type", at: place.id, typed });
  }

  /** @param {Requests["edit"][0][0]} edit */
  #edit(edit) {
    this.#on.edit({ ...edit, tool: this.#tool?.name });
  }

  /** @param {Place} place */
  #moveTo(place) {
    if (place !== this.cursor) this.#typed = "";
    this.cursor = place;
    this.#view.setCursor(place);
    this.#on.move();
  }

  /** A margin reaches outwards, as its list does. */
  #under(/** @type {Point} */ point) {
    const place = nearest(this.#targets, point);
    return distance(place.at, point) < 0.75 || this.#outside.has(place) ? place : null;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary) return this.#giveUp(); // two fingers zoom
    const point = this.#view.pointOf(event);
    const place = this.#tool && this.#under(point);
    if (!place || event.button === 1) return;
    byId("board").setPointerCapture(event.pointerId);
    this.#drag = { point, isErasing: event.button === 2 };
    this.#stroke = [];
    this.#typed = "";
    this.#moveTo(place);
    // A drag that starts on a corner has not yet chosen among the sides there.
    const isSide = place.outline.length === 2;
    if (!isSide || distance(place.at, point) < this.#reach(place)) this.#extend(place);
  }

  /** @param {PointerEvent} event */
  #pull(event) {
    if (!this.#tool || !event.isPrimary) return;
    const point = this.#view.pointOf(event);
    if (event.pointerType === "mouse") this.#view.setHover(this.#under(point));
    if (!this.#drag) return;
    const [x, y] = this.#drag.point;
    const steps = Math.ceil(distance([x, y], point) / SAMPLE);
    for (let step = 1; step <= steps; step++) {
      /** @type {Point} */
      const on = [x + ((point[0] - x) * step) / steps, y + ((point[1] - y) * step) / steps];
      const place = nearest(this.#targets, on);
      if (distance(place.at, on) < this.#reach(place)) this.#extend(place);
    }
    this.#drag.point = point;
  }

  /** How near a drag must come. It can so pass between cells on the slant, or along a line. */
  #reach(/** @type {Place} */ place) {
    return place.outline.length <= 2 ? 0.32 : this.#tool?.gesture === "paint" ? 0.49 : 0.42;
  }

  /** A path that goes back on itself is shortened. */
  #extend(/** @type {Place} */ place) {
    const stroke = this.#stroke;
    const isPath = this.#tool?.gesture !== "paint" && !this.#drag?.isErasing;
    if (isPath && stroke.at(-2) === place) stroke.pop();
    else if (isPath ? stroke.at(-1) !== place : !stroke.includes(place)) stroke.push(place);
    this.#view.setStrokes([...this.#strokes, stroke], isPath);
  }

  #finish(isByKey = false) {
    const [tool, isErasing, cursor] = [this.#tool, this.#drag?.isErasing, this.cursor];
    if (!tool || !cursor) return;
    const stroke = this.#stroke.length ? this.#stroke : [cursor];
    const strokes = [...this.#strokes, stroke];
    const ids = strokes.map((places) => places.map(({ id }) => id));
    const again = isByKey || (stroke.length === 1 && this.#clicked === stroke[0].id);
    this.#giveUp();
    this.#clicked = stroke.length === 1 ? stroke[0].id : "";
    if (isErasing) return this.#edit({ do: "erase", at: ids.flat() });
    if (strokes.length < tool.strokes) {
      this.#strokes = strokes;
      return this.#view.setStrokes(strokes, true);
    }
    this.#edit({ do: "stroke", strokes: ids, again });
    if (tool.keys.length) this.#moveTo(tool.gesture === "paint" ? topLeft(stroke) : stroke[0]);
  }

  #giveUp() {
    [this.#stroke, this.#strokes, this.#drag, this.#isShifted] = [[], [], null, false];
    this.#view.setStrokes([], false);
  }

  /** Whether the key was for the board. */
  #key(/** @type {KeyboardEvent} */ event) {
    const [{ key }, cursor] = [event, this.cursor];
    const isCommand =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (!cursor || isCommand) return false;
    if (key in WAYS) {
      const next = towards(this.#walk, cursor.at, WAYS[key]) ?? cursor;
      if (event.shiftKey) {
        this.#isShifted = true;
        if (!this.#stroke.length) this.#extend(cursor);
        this.#extend(next);
      }
      this.#moveTo(next);
    } else if (key in TOOL_KEYS) this.#on.turn(TOOL_KEYS[key]);
    else if (key === "Escape") this.#giveUp();
    else if (key === "Enter") this.#finish(true);
    else if (
      key === " " &&
      !(this.#typed && (this.#tool?.takesLists || this.#listed.has(cursor)))
    ) {
      if (this.#tool?.gesture === "pick") this.type("Delete");
      else this.#extend(cursor);
    } else if (key.length === 1 || key === "Backspace" || key === "Delete") this.type(key);
    else return false;
    return true;
  }
}

/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @type {(places: Place[], cost: (place: Place) => number) => Place} */
const least = (places, cost) => places.reduce((a, b) => (cost(b) < cost(a) ? b : a));

/** @type {(places: Place[], point: Point) => Place} */
const nearest = (places, [x, y]) => least(places, ({ at }) => (at[0] - x) ** 2 + (at[1] - y) ** 2);

/** @type {(places: Place[]) => Place} */
const topLeft = (places) => least(places, ({ at: [x, y] }) => 1000 * y + x);

/**
 * The next place that way, and in line if there is one.
 * @type {(places: Place[], from: Point, way: Point) => Place | undefined}
 */
function towards(places, [x, y], [right, down]) {
  const along = (/** @type {Place} */ { at }) => (at[0] - x) * right + (at[1] - y) * down;
  const aside = (/** @type {Place} */ { at }) => Math.abs((at[0] - x) * down - (at[1] - y) * right);
  const ahead = places.filter((place) => along(place) > 0.1);
  return ahead.length ? least(ahead, (place) => along(place) + 2 * aside(place)) : undefined;
}
