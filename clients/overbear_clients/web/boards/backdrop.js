/**
 * @import { MapPicture } from "../protocol.js"
 * @import { Box } from "./board.js"
 */
import { render, svg } from "../ui/dom.js";
import { loadedPicture } from "./pictures.js";

/** The map's picture, under all else on a board. The small one shows until the full one has come. */
export class Backdrop {
  element = svg("g", { class: "backdrop", "aria-hidden": true });
  #drawnFrom = "";

  /**
   * Marks its drawing as `pictured` while it shows, so that the styles can clear the ground.
   * @param {MapPicture | undefined} map
   * @param {Box} box The picture covers this, and is cropped to it.
   */
  draw(map, box) {
    const small = map && loadedPicture(map.image, "small");
    // On a slow link the full one would hold up the small one, if they were asked for together.
    const full = small && loadedPicture(map.image, "full");
    const drawnFrom = JSON.stringify(small ? [map.image, Boolean(full), box] : null);
    if (drawnFrom === this.#drawnFrom) return;
    this.#drawnFrom = drawnFrom;
    this.element.ownerSVGElement?.classList.toggle("pictured", Boolean(small));
    render(
      this.element,
      small && [
        svg("rect", { class: "backdrop-ground", ...box }),
        svg("image", { href: (full || small).href, preserveAspectRatio: "xMidYMid slice", ...box }),
        svg("rect", { class: "backdrop-veil", ...box }),
      ],
    );
  }
}
