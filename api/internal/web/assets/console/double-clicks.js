/**
 * Drops the second half of a double click. The first may have removed a row or closed a dialog, so the second would
 * land on a button that nobody aimed at, such as the next person's Revoke. The search modal guards its own,
 * and a button marked data-repeats is meant to be clicked quickly.
 */
export function dropSecondClicks() {
  let beganOnButton = false;
  addEventListener("mousedown", (event) => {
    if (event.detail < 2) beganOnButton = isWithin(event, "button");
    // This leaves the focus in the dialog that the button opened. Anywhere else, a double click selects a word.
    else if (beganOnButton) event.preventDefault();
  }, { capture: true });
  addEventListener("click", (event) => {
    if (event.detail < 2 || isWithin(event, "parts-search, [data-repeats]")) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}

/**
 * @param {Event} event
 * @param {string} selector
 */
function isWithin({ target }, selector) {
  return target instanceof Element && target.closest(selector) !== null;
}
