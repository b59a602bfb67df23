import { svg } from "./dom.js";

/** Strokes on a grid of 24: the conditions first, then the controls. */
const PATHS = new Map(
  Object.entries({
    stunned: "M12 12a1.5 1.5 0 0 1 3 0a4 4 0 0 1-8 0a6.5 6.5 0 0 1 13 0a8.5 8.5 0 0 1-8.5 8.5",
    down: "M12 4v11M7 10l5 5 5-5M5 20h14",
    dead: "M6 6l12 12M18 6L6 18",
    knocked_out: "M6 6h12L6 18h12",
    struggling: "M6 9l6 6 6-6",
    overborne: "M6 5l6 6 6-6M6 13l6 6 6-6",
    got_the_bastard: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
    bound: "M12 12c-3-6-9-5-9 0s6 6 9 0 9-5 9 0-6 6-9 0",
    prone: "M3 19h18M11 13h10M4 13a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
    off_balance: "M4 13l16-7M12 11l-5 9h10z",
    displaced: "M4 12h16M8 7l-5 5 5 5M16 7l5 5-5 5",
    routed: "M11 6l-6 6 6 6M19 6l-6 6 6 6",
    surrendered: "M6 21V4M6 5h13l-3 4 3 4H6",
    fled: "M10 4H5v16h5M10 12h11M16 7l5 5-5 5",
    fallen: "M3 7h7v14M17 5v13M13.5 14.5L17 18l3.5-3.5",
    staggered: "M3 15l5-7 4 9 4-9 5 7",
    bleeding: "M12 3c3 5 6 8 6 11.5a6 6 0 0 1-12 0C6 11 9 8 12 3z",
    helpless: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10z",
    fouled: "M3 12a6 6 0 1 0 12 0 6 6 0 0 0-12 0M9 12a6 6 0 1 0 12 0 6 6 0 0 0-12 0",
    condition: "M12 5v9M12 19v.1",
    hidden: "M3 10c4 6 14 6 18 0M12 15v4M6 13l-2 3M18 13l2 3",
    effect: "M12 3l2 7 7 2-7 2-2 7-2-7-7-2 7-2z",
    bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    bot: "M5 8h14v11H5zM12 8V4M9.5 13v1M14.5 13v1",
    check: "M5 13l5 5 9-11",
    close: "M6 6l12 12M18 6L6 18",
    die: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7z",
    door: "M6 21V3h12v18M3 21h18M14.5 12v1",
    drop: "M1.5 5H6l2.5 15h7L18 5h4.5",
    erase: "M9 20l-5-5L14 5l7 7-8 8zM9 10l7 7M9 20h12",
    eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0",
    filter: "M4 6h16M7 12h10M10 18h4",
    fire: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-2 1-4 2.5-5 .5 2 1.5 2.5 2 2.5C9 8 10 5 12 2z",
    fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    invite: "M6 8a4 4 0 1 0 8 0 4 4 0 0 0-8 0M3 21c0-8 14-8 14 0M20 7v6M17 10h6",
    leap_back: "M6 6v12M18 6l-7 6 7 6",
    leap_on: "M18 6v12M6 6l7 6-7 6",
    link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
    map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
    menu: "M4 6h16M4 12h16M4 18h16",
    minus: "M5 12h14",
    pause: "M7 6h2v12H7zM15 6h2v12h-2z",
    place: "M12 21c-10-10-7-18 0-18s10 8 0 18M12 9.5v.1",
    play: "M8 5l11 7-11 7z",
    plus: "M12 5v14M5 12h14",
    rough: "M2 19l4-7 4 7zM13 20l3-5h3l3 5zM10 9l3-5 4 5z",
    send: "M4 12h15M13 6l6 6-6 6",
    step_back: "M15 6l-7 6 7 6",
    step_on: "M9 6l7 6-7 6",
    talk: "M4 5h16v11h-9l-5 4v-4H4z",
    terrain: "M2 20L9 6l5 10 3-5 5 9z",
    undo: "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4",
    wall: "M3 5h18v14H3zM3 12h18M9 5v7M15 12v7",
    water: "M3 8q3-4 6 0t6 0 6 0M3 16q3-4 6 0t6 0 6 0",
  }),
);

/**
 * The strokes of an icon or a condition. A condition with no icon of its own gets an exclamation mark.
 * @param {string} name
 */
export function iconPath(name) {
  return PATHS.get(name) ?? PATHS.get("condition");
}

/**
 * An icon for use beside words, which carry the meaning.
 * @param {string} name
 */
export function icon(name) {
  const path = svg("path", { d: iconPath(name) });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, path);
}
