/** The usual time for a double click, in milliseconds. */
export const doubleClickTime = 500;
/** How far apart, in pixels, a finger's two taps may land. */
const reach = 32;

/**
 * Drops the second half of a double tap or click. The first half opened the dialog, changed its rows or closed it,
 * so the second lands on something that nobody aimed at.
 * @param {HTMLDialogElement} dialog
 * @param {AbortSignal} signal
 */
export function dropSecondTaps(dialog, signal) {
  /** @type {MouseEvent | undefined} */
  let first;
  let wasFirstInside = false;
  const options = { capture: true, signal };
  // Either tap may be on a button of the host page.
  addEventListener("click", (event) => {
    const path = event.composedPath();
    const isInside = path.includes(dialog);
    const isSecond = first && event.timeStamp - first.timeStamp < doubleClickTime && Math.hypot(event.x - first.x, event.y - first.y) < reach;
    const isToggle = path.some((target) => target instanceof Element && target.matches(".merged"));
    if (isSecond && (isInside ? !isToggle : wasFirstInside)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = event.detail ? event : undefined;
      wasFirstInside = isInside;
    }
  }, options);
  for (const type of ["keydown", "input"]) addEventListener(type, () => (first = undefined), options);
}
