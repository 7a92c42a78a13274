// The board on the screen: the server's picture, and what is laid over it.

import { byId, paint, shape, viewBox } from "./dom.js";

const LARGEST_CELL = 68; // pixels
const LIST_ROOM = 1.2; // cells, beyond a margin that holds lists
export const MARGINS = ["top", "bottom", "left", "right", "outer corners"];

/**
 * @typedef {object} Overlay
 * @property {Picture} [picture] an answer, which is shown paler than the clues
 * @property {boolean} [isSolid] whether it takes the place of the board's own picture
 * @property {Point[]} [points]
 * @property {"clash" | "differs" | "spare" | "used"} [mark] how those are marked
 */

/** Each has a form of its own, so that no colour has to tell them apart. */
const MARKS = {
  clash: "m-.46-.46h.92v.92h-.92zm.65.08l.19.19m0-.19l-.19.19",
  differs: "m0-.13l.13.13-.13.13-.13-.13z",
  spare: "m-.42 0a.42.42 0 1 0 .84 0a.42.42 0 1 0-.84 0",
  used: "m-.45-.2v-.25h.25m.4 0h.25v.25m0 .4v.25h-.25m-.4 0h-.25v-.25",
};

const MARK_WORDS = { clash: "clashes", differs: "differs", spare: "spare", used: "marked" };

export class BoardView {
  #ghosts = shape("path", { class: "ghosts" });
  #labels = shape("g", { class: "labels" });
  #free = shape("path", { class: "free" });
  #painted = shape("path", { class: "painted" });
  #picture = shape("g", { id: "picture" });
  #answer = shape("g", { id: "answer" });
  #loose = shape("path", { class: "loose" });
  #marks = shape("g", { id: "marks" });
  #stroke = shape("g", { class: "stroke" });
  #hover = shape("path", { class: "hover" });
  #cursor = shape("path", { class: "cursor" });
  /** The marks that follow the pointer lie on a sheet of their own, which is quick to redraw. */
  #glass = shape("svg", { class: "glass" }, this.#stroke, this.#hover, this.#cursor);
  #sheet = shape(
    "svg",
    { class: "picture" },
    shape(
      "pattern",
      { id: "hatch", width: 0.2, height: 0.2, patternUnits: "userSpaceOnUse" },
      shape("path", { d: "M-.1.1l.2-.2M0 .2.2 0M.1.3l.2-.2" }),
    ),
    ...[
      this.#ghosts,
      this.#labels,
      this.#free,
      this.#painted,
      this.#picture,
      this.#answer,
      this.#loose,
    ],
    this.#marks,
  );
  /** @type {Map<string, Place>} */
  #places = new Map();
  /** @type {Box} */
  #box = [0, 0, 1, 1];
  /** @type {Place[]} */
  #numbered = [];
  #centres = new Set();
  /** @type {Overlay} */
  #overlay = {};

  constructor() {
    this.#sheet.ariaHidden = this.#glass.ariaHidden = "true";
    byId("board").append(this.#sheet, this.#glass);
  }

  /** @param {Board} board */
  show(board) {
    if (board.kit) this.#lay(board.kit);
    this.#widen(board.picture.box);
    paint(this.#picture, board.picture);
    const outlines = (/** @type {string[]} */ ids) =>
      ids
        .flatMap((id) => this.#places.get(id) ?? [])
        .map(outline)
        .join("");
    this.#free.setAttribute("d", outlines(board.freeCells));
    this.#painted.setAttribute("d", outlines(board.painted));
    this.#loose.setAttribute("d", board.looseBorders.map((ends) => `M${ends.join("L")}`).join(""));
    this.overlay({});
  }

  /** @param {Overlay} overlay */
  overlay(overlay) {
    const { picture, isSolid = false, points = [], mark = "used" } = (this.#overlay = overlay);
    paint(this.#answer, picture);
    this.#sheet.classList.toggle("solid", isSolid);
    this.#marks.setAttribute("class", mark);
    const marks = points.map((point) => {
      const isCell = this.#centres.has(`${point}`);
      const aside = isCell && mark === "differs" ? "translate(.31 -.31)" : ""; // clear of the digit
      const transform = `translate(${point}) ${aside} scale(${isCell ? 1 : 0.7})`;
      return shape("path", { d: MARKS[mark], transform });
    });
    this.#marks.replaceChildren(...marks);
  }

  /** What is laid over a place, for a screen reader. */
  wordsAt(/** @type {Place} */ { id, at }) {
    const { picture, points = [], mark = "used" } = this.#overlay;
    const isMarked = points.some((point) => `${point}` === `${at}`);
    return [picture?.words?.[id], isMarked && MARK_WORDS[mark]].filter(Boolean);
  }

  /** @param {Place | null} place */
  setCursor(place) {
    this.#cursor.setAttribute("d", place ? outline(inset(place)) : "");
  }

  /** @param {Place | null} place */
  setHover(place) {
    this.#hover.setAttribute("d", place ? outline(place) : "");
  }

  /**
   * @param {Place[][]} strokes
   * @param {boolean} arePaths
   */
  setStrokes(strokes, arePaths) {
    const drawn = strokes.map((places) =>
      arePaths
        ? shape("path", { class: "line", d: `M${places.map(({ at }) => at).join("L")}h0` })
        : shape("path", { d: places.map(outline).join("") }),
    );
    this.#stroke.replaceChildren(...drawn);
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.#glass.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }

  /** @param {Kit} kit */
  #lay({ places, tools, canResize }) {
    const every = Object.values(places).flat();
    this.#places = new Map(every.map((place) => [place.id, place]));
    const boxed = ["cells", ...MARGINS].flatMap((name) => places[name] ?? []);
    this.#ghosts.setAttribute("d", boxed.map(outline).join(""));
    this.#centres = new Set(boxed.map(({ at }) => `${at}`));
    this.#numbered = canResize ? places.cells : [];
    this.#box = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [x, y] of boxed.flatMap((place) => place.outline)) this.#include([x, y, x, y]);
    const listed = tools.flatMap((tool) => (tool.takesLists ? tool.sets : []));
    ["left", "top", "right", "bottom"].forEach((side, index) => {
      if (listed.includes(side)) this.#box[index] += index < 2 ? -LIST_ROOM : LIST_ROOM;
    });
    this.#labels.replaceChildren();
  }

  /** The view only grows, so that the board stays still under the pointer. */
  #widen(/** @type {Box} */ box) {
    if (!this.#include(box) && this.#labels.firstChild) return;
    const [left, top] = this.#box;
    const label = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ n) =>
      shape("text", { transform: `translate(${x} ${y}) scale(.025)` }, `${n + 1}`);
    this.#labels.replaceChildren(
      ...this.#numbered.flatMap(({ at: [x, y] }) => [
        ...(y ? [] : [label(x, top - 0.28, x)]),
        ...(x ? [] : [label(left - 0.3, y, y)]),
      ]),
    );
    const [, , width, height] = viewBox(this.#box, 0.55);
    for (const svg of [this.#sheet, this.#glass]) {
      svg.setAttribute("viewBox", viewBox(this.#box, 0.55).join(" "));
    }
    byId("board").style.setProperty("--ratio", `${width / height}`);
    byId("board").style.setProperty("--widest", `${width * LARGEST_CELL}px`);
  }

  /** Whether that made the view larger. */
  #include(/** @type {Box} */ box) {
    const old = this.#box;
    this.#box = /** @type {Box} */ (box.map((x, n) => (n < 2 ? Math.min : Math.max)(x, old[n])));
    return this.#box.some((x, n) => x !== old[n]);
  }
}

/**
 * So that it is not taken for a line on the cell's sides.
 * @param {Place} place
 * @returns {Place}
 */
function inset(place) {
  const [x, y] = place.at;
  const moved = place.outline.map(([a, b]) => [x + 0.86 * (a - x), y + 0.86 * (b - y)]);
  return { ...place, outline: /** @type {Point[]} */ (moved) };
}

/** @param {Place} place */
function outline({ at, outline: corners }) {
  if (corners.length > 2) return `M${corners.join("L")}z`;
  if (!corners.length) return `M${at}m-.2 0a.2.2 0 1 0 .4 0a.2.2 0 1 0-.4 0`;
  const [[x0, y0], [x1, y1]] = corners;
  const [dx, dy] = [(y1 - y0) * 0.12, (x0 - x1) * 0.12];
  return `M${corners[0]}L${at[0] + dx},${at[1] + dy}L${corners[1]}L${at[0] - dx},${at[1] - dy}z`;
}
