// This runs before the modal's script, as a page's own script may.
const search = document.querySelector("parts-search");
window.picks = [];
window.closes = 0;
search.customer = "globex";
search.getToken = async ({ refresh }) => (refresh && window.freshToken) || window.token;
search.addEventListener("pick", (event) => picks.push(event.detail));
search.addEventListener("close", () => closes++);
