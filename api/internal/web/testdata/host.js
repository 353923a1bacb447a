// This runs before the modal's script, as a page's own script may.
const search = document.querySelector("parts-search");
window.picks = [];
window.notAdded = [];
window.closes = 0;
window.submits = 0;
window.typed = "";
search.customer = "globex";
search.getToken = async ({ refresh }) => (refresh && window.freshToken) || window.token;
search.addEventListener("pick", (event) => picks.push(event.detail));
search.addEventListener("close", () => closes++);
search.addEventListener("notadded", (event) => notAdded.push(event.detail));
document.addEventListener("keydown", (event) => {
  if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) typed += event.key;
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  submits++;
});
