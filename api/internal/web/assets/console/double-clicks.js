/**
 * Drops the second half of a double click. The first may have removed a row or closed a dialog, so the second would
 * land on a button that nobody aimed at, such as the next person's Revoke. The search modal guards its own.
 */
export function dropSecondClicks() {
  addEventListener("click", (event) => {
    if (event.detail < 2 || (event.target instanceof Element && event.target.matches("parts-search"))) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}
