import { App } from "./app.js";
import { mountShell } from "./views/shell.js";

const app = new App();
app.start();
mountShell(app);
