/**
 * Once a key has aimed at something on the board, Tab goes straight to the large button, past the board's tools,
 * the sheet and the verbs.
 * @param {HTMLElement} scene
 */
export function tabFromBoardToAction(scene) {
  let hasAimed = false;
  scene.addEventListener("keydown", (event) => {
    const onBoard = /** @type {Element} */ (event.target).matches(".viewport-drawing");
    const action = scene.querySelector(".main-action");
    if (onBoard && hasAimed && event.key === "Tab" && !event.shiftKey && action instanceof HTMLElement) {
      event.preventDefault();
      action.focus();
    }
    hasAimed = onBoard && (event.key === "Enter" || event.key === " ");
  });
}
