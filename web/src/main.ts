import { bodiesPage } from "./bodies";
import type { PageData } from "./data";
import { diffPage } from "./diff";
import { type Child, fill } from "./dom";
import { dynamicsPage } from "./dynamics";
import { filesPage } from "./files";
import { modelPage } from "./model";
import { motionPage } from "./motion";
import { robotsPage } from "./robots";
import { setUpTheme } from "./theme";
import { type ShownUnits, setUnits } from "./units";
import { verifyPage } from "./verify";

function pageOf(data: PageData): [string, Child] {
  switch (data.kind) {
    case "model":
      return ["Mass properties", modelPage(data).content];
    case "bodies":
      return ["Bodies", bodiesPage(data)];
    case "table":
      return ["Many files", filesPage(data)];
    case "robots":
      return ["Robot audit", robotsPage(data)];
    case "diff":
      return ["Robot diff", diffPage(data)];
    case "dynamics":
      return ["Robot dynamics", dynamicsPage(data)];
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
