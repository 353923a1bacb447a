import { h } from "../shared/dom.js";

const themeKey = "onepart.theme";

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(themeKey) ?? "system";
}

export function themePicker() {
  const themes = Object.entries({ system: "System theme", light: "Light", dark: "Dark" });
  const current = document.documentElement.dataset.theme;
  return h("select", {
    id: "theme",
    "aria-label": "Theme",
    onchange: (event) => {
      localStorage.setItem(themeKey, event.target.value);
      applyTheme();
    },
  }, themes.map(([value, label]) => h("option", { value, selected: value === current }, label)));
}
