// One process, so that all the tests share one browser.
import { after } from "node:test";
import { finish } from "./browser.js";
import "./model_pages.js";
import "./file_pages.js";
import "./robot_pages.js";
import "./motion_pages.js";

after(finish);
