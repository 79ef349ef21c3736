import type { PageData } from "./data";
import { type Child, fill } from "./dom";
import { modelPage } from "./model";
import { motionPage } from "./motion";
import { robotsPage } from "./robots";
import { tablePage } from "./table";
import { setUpTheme } from "./theme";
import { type ShownUnits, setUnits } from "./units";
import { verifyPage } from "./verify";

function pageOf(data: PageData): [string, Child] {
  switch (data.kind) {
    case "model":
      return ["Mass properties", modelPage(data)];
    case "table":
      return ["Many files", tablePage(data)];
    case "robots":
      return ["Robot audit", robotsPage(data)];
    case "motion":
      return ["Simulation", motionPage(data)];
    case "verify":
      return ["Verification", verifyPage(data)];
  }
}

const byId = (id: string) => document.getElementById(id) as HTMLElement;

setUpTheme(byId("theme"));
const data: PageData & { units?: ShownUnits } = JSON.parse(byId("data").textContent ?? "");
setUnits(data.units);
const [command, content] = pageOf(data);
fill(byId("command"), command);
fill(byId("page"), content);
